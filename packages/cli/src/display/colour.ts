import { styleText } from "node:util";

type Style = Parameters<typeof styleText>[0];

/** In the order of the pattern's groups. */
const STYLES: readonly Style[] = ["green", "gray", "yellow", "cyan", "magenta"];
const TOKEN: RegExp = /("(?:[^"\\]|\\[\s\S])*")|(;.*)|(%\w+)|\b(Op[A-Z]\w*)|(?<!\S)([-!]?\d\S*)/g;

/** Whether standard output is a terminal whose user wants colour. Node consults `NO_COLOR` and `TERM`. */
export function wantsColour(): boolean {
  return process.stdout.isTTY && process.stdout.hasColors();
}

/** Colours strings, comments, ids, opcodes and numbers. Control characters in strings do not reach the terminal. */
export function colouredAssembly(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, " ").replace(TOKEN, (token: string, ...groups: unknown[]): string => {
    return styleText(STYLES[groups.indexOf(token)] as Style, token, { validateStream: false });
  });
}
