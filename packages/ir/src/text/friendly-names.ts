import type { FlatInstruction } from "../binary/flat.js";
import { BuiltIn, Decoration, FPEncoding, Op } from "../grammar/generated/enums.js";
import { enumerantName } from "../grammar/operand-kinds.js";
import { wordsToString } from "../strings.js";
import { TextContext } from "./context.js";

/** A type's name holds those of its parts, so without a limit nesting would make the text quadratic. */
const LONGEST_NAME: number = 1024;

const INTEGER_NAMES: Readonly<Record<number, string>> = { 8: "char", 16: "short", 32: "int", 64: "long" };
const FLOAT_NAMES: Readonly<Record<number, string>> = { 16: "half", 32: "float", 64: "double" };
const ENCODING_NAMES: Readonly<Record<number, string>> = {
  [FPEncoding.BFloat16KHR]: "bfloat16",
  [FPEncoding.Float8E4M3EXT]: "fp8e4m3",
  [FPEncoding.Float8E5M2EXT]: "fp8e5m2",
};

/** Names ids after their `OpName`, their built-in, or the type or constant that they are. The first name found wins. */
export class FriendlyNames {
  readonly byId: Map<number, string> = new Map();
  /** Each name in use, with the next suffix to try for it. */
  private readonly suffixes: Map<string, number> = new Map();

  constructor(private readonly context: TextContext = new TextContext()) {}

  of(id: number): string {
    return this.byId.get(id) ?? String(id);
  }

  /** Names what a module declares. Given several states of one module in turn, it names an id alike in all. */
  read(instructions: readonly FlatInstruction[]): this {
    for (const instruction of instructions) {
      this.context.observe(instruction.opcode, instruction.operands);
      this.observe(instruction);
    }
    return this;
  }

  observe({ opcode, operands }: FlatInstruction): void {
    const isConstant = opcode === Op.Constant || opcode === Op.ConstantTrue || opcode === Op.ConstantFalse;
    const id = operands[isConstant ? 1 : 0];
    if (id === undefined || this.byId.has(id)) return;
    const suggestion = this.suggest(opcode, operands);
    if (suggestion !== undefined) this.give(id, suggestion);
  }

  /** Gives an id a name that no other has, as near to the suggestion as can be. */
  give(id: number, suggestion: string): void {
    // spirv-as takes only these characters, and digits alone could be another id's number.
    const stem = suggestion.slice(0, LONGEST_NAME).replace(/\W/g, "_").replace(/^\d*$/, "_$&");
    let name = stem;
    while (this.suffixes.has(name)) {
      const suffix = this.suffixes.get(stem) as number;
      this.suffixes.set(stem, suffix + 1);
      name = `${stem}_${suffix}`;
    }
    this.suffixes.set(name, 0);
    this.byId.set(id, name);
  }

  private suggest(op: Op, operands: Uint32Array): string | undefined {
    const first = operands[0] ?? 0;
    const second = operands[1] ?? 0;
    const third = operands[2] ?? 0;
    switch (op) {
      case Op.Name:
        return wordsToString(operands, 1);
      case Op.Decorate:
        return second === Decoration.BuiltIn ? builtInName(third) : undefined;
      case Op.TypeVoid:
        return "void";
      case Op.TypeBool:
        return "bool";
      case Op.TypeInt:
        return third === 0 ? `u${INTEGER_NAMES[second] ?? second}` : (INTEGER_NAMES[second] ?? `i${second}`);
      case Op.TypeFloat:
        return (operands.length > 2 ? ENCODING_NAMES[third] : FLOAT_NAMES[second]) ?? `fp${second}`;
      case Op.TypeVector:
        return `v${third}${this.of(second)}`;
      case Op.TypeMatrix:
        return `mat${third}${this.of(second)}`;
      case Op.TypeArray:
        return `_arr_${this.of(second)}_${this.of(third)}`;
      case Op.TypeRuntimeArray:
        return `_runtimearr_${this.of(second)}`;
      case Op.TypeStruct:
        return `_struct_${first}`;
      case Op.TypePointer:
        return `_ptr_${enumerantName("StorageClass", second)}_${this.of(third)}`;
      case Op.TypeUntypedPointerKHR:
        return `_ptr_${enumerantName("StorageClass", second)}`;
      case Op.TypeOpaque:
        return `Opaque_${wordsToString(operands, 1)}`;
      case Op.ConstantTrue:
        return "true";
      case Op.ConstantFalse:
        return "false";
      case Op.Constant: {
        const literal = this.context.numbers.get(first)?.print(operands.subarray(2));
        return literal && `${this.of(first)}_${literal.replaceAll("-", "n")}`;
      }
      default:
        return undefined;
    }
  }
}

/** GLSL's spelling for the built-ins that SPIR-V 1.0 took from it, and the specification's for the rest. */
function builtInName(builtIn: BuiltIn): string {
  const name = enumerantName("BuiltIn", builtIn);
  const isFromGlsl = builtIn < BuiltIn.WorkDim || builtIn === BuiltIn.VertexIndex || builtIn === BuiltIn.InstanceIndex;
  return isFromGlsl ? `gl_${name.replace(/Id$/, "ID").replace("Workgroup", "WorkGroup")}` : name;
}
