import { disassemble } from "@spirvana/ir";

const ID = /"(?:\\.|[^"\\])*"|;.*|%\w+/g;
const idsIn = (text: string) => (text.match(ID) ?? []).filter((token) => token.startsWith("%"));

/** A module's declarations and code, with the ids named as in the `source` that it came from. Others are `%newN`. */
function partsOf(binary: Uint8Array, source: string) {
  // The assembler numbers ids by their first mention.
  const names = new Map([...new Set(idsIn(source))].map((name, index) => [`%${index + 1}`, name]));
  const options = { header: false, indent: false };
  const friendly = idsIn(disassemble(binary, options));
  let [mentions, fresh] = [0, 0];
  const text = disassemble(binary, { ...options, rawIds: true }).replace(ID, (id) => {
    if (!id.startsWith("%")) return id;
    const name = friendly[mentions++] as string;
    if (!names.has(id)) names.set(id, name === id ? `%new${++fresh}` : name.replace("%", "%new_"));
    return names.get(id) as string;
  });
  const start = text.search(/^%\w+ = OpFunction /m);
  return { declarations: text.slice(0, start).split("\n"), code: text.slice(start) };
}

/** What a case became: the declarations that it lost and gained, and then all of its functions. */
export function listing(source: string, before: Uint8Array, after: Uint8Array): string {
  const [old, { declarations, code }] = [partsOf(before, source).declarations, partsOf(after, source)];
  const removed = old.filter((line) => !declarations.includes(line)).map((line) => `; removed: ${line}`);
  // A pass may leave behind constants that it only tried out.
  const mentions = idsIn([...declarations, code].join("\n"));
  const isIdle = (line: string) =>
    / = OpConstant/.test(line) && mentions.filter((id) => id === idsIn(line)[0]).length === 1;
  const added = declarations.filter((line) => !old.includes(line) && !isIdle(line));
  return [...removed, ...added, code.replace(/^(?!%\w+ = Op(Label|Function\b)|OpFunctionEnd|$)/gm, "  ")].join("\n");
}
