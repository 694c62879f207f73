import { expect, test } from "vitest";
import { assemble, decode, disassemble, encode, readGrammar, verify, withGrammar } from "../../src/index.js";
import { FUTURE, FUTURE_CORE, futureShader } from "../supplied-grammar.js";

const CORE = "spirv.core.grammar.json";
const text = futureShader({ body: "%result = OpTwiddleXYZ %int %n By %one" });
const binary = withGrammar(FUTURE, () => assemble(text));

test("a grammar holds for the work that it is given to, and no longer", () => {
  expect(withGrammar(FUTURE, () => disassemble(binary))).toMatch(/OpTwiddleXYZ %uint %\w+ By %uint_1/);
  expect(disassemble(binary)).toContain("OpUnknown(9001");
  expect(() => withGrammar(FUTURE, () => assemble("OpNonsense"))).toThrow("unknown opcode");
  expect(() => assemble(text)).toThrow("FutureXYZ");
  expect(() => decode(binary)).toThrow("newer than the grammar");
});

test("a module keeps the grammar that it was read with", () => {
  const module = decode(binary, { grammar: FUTURE });
  verify(module);
  expect(encode(module)).toEqual(binary);
});

test("two grammars may give one opcode different layouts", () => {
  const operands = ["IdResultType", "IdResult", "IdRef"].map((kind) => ({ kind }));
  const instructions = [{ opname: "OpOtherXYZ", opcode: 9001, operands }];
  const other = readGrammar({ [CORE]: { ...FUTURE_CORE, instructions } });
  const short = withGrammar(other, () => assemble(futureShader({ body: "%result = OpOtherXYZ %int %n" })));
  verify(decode(binary, { grammar: FUTURE }));
  verify(decode(short, { grammar: other }));
  expect(() => decode(short, { grammar: FUTURE })).toThrow("too few operands");
});

test("text, even with a byte-order mark, gives the same plain data as parsed JSON", () => {
  const grammar = readGrammar({ [CORE]: `\uFEFF${JSON.stringify(FUTURE_CORE)}` });
  expect(JSON.parse(JSON.stringify(grammar))).toEqual(readGrammar({ [CORE]: FUTURE_CORE }));
});

test("a known opcode keeps its name and layout", () => {
  expect(withGrammar(FUTURE, () => disassemble(binary))).toContain("OpLoad");
});

test.each([
  [{}, "there is no spirv.core.grammar.json"],
  [{ "notes.json": {} }, "notes.json is not a grammar: its name"],
  [{ [CORE]: "{" }, `${CORE} is not a grammar: it is not JSON`],
  [{ [CORE]: "null" }, "it must be an object"],
  [{ [CORE]: {} }, "instructions must be a list"],
  [{ [CORE]: { instructions: [{ opname: "Op\n1 X", opcode: 9001 }] } }, "instructions[0].opname must be a name"],
  [{ [CORE]: { instructions: [{ opname: "OpX", opcode: 65536 }] } }, "instructions[0].opcode must be a whole number"],
  [{ [CORE]: { instructions: [{ opname: "OpX", opcode: 9, operands: [{ kind: "Odd" }] }] } }, "undefined kind Odd"],
])("refuses %j", (files, reason) => {
  expect(() => readGrammar(files)).toThrow(reason);
});
