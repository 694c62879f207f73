import type { Specialization } from "@spirvana/passes";
import { Refusal, Status } from "../outcome.js";

/** A string, with the colon that makes it a key; a brace; or a number. */
const TOKEN: RegExp = /("(?:[^"\\]|\\.)*")(\s*:)?|[{}]|-?\d[\d.eE+-]*/g;
/** What any system forbids in a file's name, or reads as a folder or a device. */
const NOT_A_FILE_NAME: RegExp = /^\.*$|[\p{Cc}/\\:*?"<>|]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;

/** Reads `{ "NAME": { "CONSTANT": VALUE, ... }, ... }`. */
export function parseVariantTable(bytes: Uint8Array): [name: string, values: Specialization][] {
  if (bytes.includes(0)) refuse("not UTF-8 text");
  const table = parseExactly(new TextDecoder().decode(bytes));
  if (!isObject(table) || Object.keys(table).length === 0) refuse("expected an object with a key for each variant");
  return Object.entries(table).map(([name, values]): [string, Specialization] => {
    const subject = `the variant ${JSON.stringify(name)}`;
    if (NOT_A_FILE_NAME.test(name)) refuse(`${subject} does not have a plain file name`);
    if (!isObject(values)) refuse(`${subject} must be an object with a key for each constant`);
    for (const [key, value] of Object.entries(values)) {
      if (typeof value === "object") refuse(`in ${subject}, ${key} must be a boolean, a number or a string`);
    }
    return [name, values as Specialization];
  });
}

/** `JSON.parse` alone would keep only the last of a repeated key, and round a 64-bit integer. */
function parseExactly(text: string): unknown {
  try {
    JSON.parse(text);
  } catch (error) {
    refuse(`not JSON: ${(error as Error).message}`);
  }
  const open: Set<string>[] = [];
  const exact = text.replace(TOKEN, (token, quoted: string, colon: string | undefined): string => {
    if (token === "{") open.push(new Set());
    if (token === "}") open.pop();
    if (colon && open.at(-1)?.has(JSON.parse(quoted))) refuse(`the key ${quoted} is there twice`);
    if (colon) open.at(-1)?.add(JSON.parse(quoted));
    return /^-?\d{16,}$/.test(token) ? `"${token}"` : token;
  });
  return JSON.parse(exact);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function refuse(reason: string): never {
  throw new Refusal(Status.BadInput, reason);
}
