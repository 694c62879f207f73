import { disassemble } from "@spirvana/ir";
import { GRAMMAR, grammarOf } from "../arguments/grammar.js";
import type { Arguments } from "../arguments/parse.js";
import { colouredAssembly, wantsColour } from "../display/colour.js";
import { STANDARD_STREAM } from "../files/input.js";
import { withBinary } from "../files/module-input.js";
import { writeOutput } from "../files/output.js";
import type { Host } from "../host/host.js";
import type { Status } from "../outcome.js";
import { type Command, onlyInput, withInput } from "./command.js";

export const command: Command = {
  summary: "Disassemble a module, valid or not, in spirv-dis's syntax",
  usage: ["dis [options] [FILE]"],
  options: [
    { flag: "-o", value: "FILE", description: "Where the text goes (default: standard output)" },
    { flag: "--raw-id", description: "Write ids as numbers, not names" },
    { flag: "--no-header", description: "Leave out the header comments" },
    { flag: "--no-indent", description: "Do not line up the opcodes" },
    { flag: "--nested-indent", description: "Indent blocks by the constructs that they are in" },
    { flag: "--reorder-blocks", description: "List blocks in the order of their constructs" },
    { flag: "--comment", description: "Title sections and functions, and show decorations beside their targets" },
    { flag: "--offsets", description: "Show each instruction's byte offset" },
    { flag: "--handle-unknown-opcodes", description: "No effect: what the grammar lacks is always written as numbers" },
    { flag: "--color", description: "Colour the text on standard output, even if that is no terminal" },
    { flag: "--no-color", description: "Do not colour the text on a terminal; NO_COLOR does the same" },
    GRAMMAR,
  ],
  run(args: Arguments, host: Host): Promise<Status> {
    const options = {
      rawIds: args.has("--raw-id"),
      header: !args.has("--no-header"),
      indent: !args.has("--no-indent"),
      nestedIndent: args.has("--nested-indent"),
      reorderBlocks: args.has("--reorder-blocks"),
      comments: args.has("--comment"),
      offsets: args.has("--offsets"),
    };
    const colourFlag = args.given.findLast(({ flag }): boolean => flag === "--color" || flag === "--no-color")?.flag;
    return withInput(host, onlyInput(args), grammarOf(args, host), (bytes): void => {
      const text = withBinary(bytes, undefined, (binary): string => disassemble(binary, options));
      const output = args.value("-o") ?? STANDARD_STREAM;
      const isColoured = output === STANDARD_STREAM && (colourFlag ? colourFlag === "--color" : wantsColour(host));
      writeOutput(host, output, isColoured ? colouredAssembly(text) : text);
    });
  },
};
