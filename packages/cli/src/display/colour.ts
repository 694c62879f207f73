import { WriteStream } from "node:tty";
import { styleText } from "node:util";
import { type Host, Stream } from "../host/host.js";

type Style = Parameters<typeof styleText>[0];

/** In the order of the pattern's groups. */
const STYLES: readonly Style[] = ["green", "gray", "yellow", "cyan", "magenta"];
const TOKEN: RegExp = /("(?:[^"\\]|\\[\s\S])*")|(;.*)|(%\w+)|\b(Op[A-Z]\w*)|(?<!\S)([-!]?\d\S*)/g;

/** Whether standard output is a terminal whose user wants colour. Node consults `NO_COLOR` and `TERM`. */
export function wantsColour(host: Host): boolean {
  const environment = new Proxy({}, { get: (_, name: string): string | undefined => host.variable(name) });
  return host.terminalWidth(Stream.Output) !== undefined && WriteStream.prototype.hasColors(environment);
}

/** Colours strings, comments, ids, opcodes and numbers. Control characters in strings do not reach the terminal. */
export function colouredAssembly(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, " ").replace(TOKEN, (token: string, ...groups: unknown[]): string => {
    return styleText(STYLES[groups.indexOf(token)] as Style, token, { validateStream: false });
  });
}
