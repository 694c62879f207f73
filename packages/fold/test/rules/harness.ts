// Expressions as text, such as `FSub[NoContraction](x, Floor(x))` or `UConvert:u16(x)`, turned into a shader and back.
import {
  assemble,
  Decoration,
  decode,
  decorate,
  encode,
  isConstant,
  isSigned,
  Op,
  opName,
  scalarBits,
  verify,
} from "@spirvana/ir";
import { Folder, valueTypeOf } from "../../src/index.js";

export function newShader({ modes = [], kernel = false, version = "1.3" } = {}) {
  const controls = modes.map((mode) => `OpExecutionMode %main ${mode}`);
  const capabilities = ["Int8", "Int16", "Int64", "Float16", "Float64", ...modes.map((mode) => mode.split(" ")[0])];
  const module = decode(
    assemble(`; Version: ${version}
    ${[...new Set([...capabilities, ...(kernel ? ["Kernel", "Addresses"] : ["Shader"])])].map((name) => `OpCapability ${name}`).join("\n")}
    OpExtension "SPV_KHR_float_controls"
    OpMemoryModel ${kernel ? "Physical64 OpenCL" : "Logical GLSL450"}
    OpEntryPoint ${kernel ? "Kernel" : "GLCompute"} %main "main"
    OpExecutionMode %main LocalSize 1 1 1
    ${controls.join("\n")}
    %void = OpTypeVoid
    %action = OpTypeFunction %void
    %main = OpFunction %void None %action
    %entry = OpLabel
    OpReturn
    OpFunctionEnd`),
  );
  const [fn] = module.functions;
  const emit = (op, type, args, literals = []) => module.emit(fn.entry.terminator, op, type, args, literals);
  const variable = (type) => {
    const created = module.create(Op.Variable, module.types.pointer(7, type), [], [7]);
    fn.addVariable(created);
    return created;
  };
  return {
    module,
    fn,
    emit,
    input: (type) => emit(Op.Load, type, [variable(type)]),
    output: (value) => emit(Op.Store, null, [variable(value.type), value]),
  };
}

/** Folds until nothing changes, removing what falls dead, then verifies the module. */
export function foldAll({ module, fn }, options) {
  const folder = new Folder(module, options);
  folder.enter(fn);
  const body = () => fn.blocks.flatMap((block) => block.instructions());
  for (let steps = 0, changed = true; changed; steps++) {
    if (steps > 50) throw new Error("the rules do not finish");
    for (const inst of body().toReversed()) if (inst.type && !inst.isUsed) inst.remove();
    changed = body().some((inst) => {
      const result = folder.fold(inst);
      if (result && result !== inst) inst.replaceWith(result);
      return result !== null;
    });
  }
  verify(decode(encode(module)));
  return folder;
}

/** `u32`, `s8`, `f16`, `bool`, or a vector such as `f32x3`. */
function typeNamed({ types }, name) {
  const [, letter, width, lanes = 1] = /^([usf]|bool)(\d*)(?:x(\d))?$/.exec(name);
  const scalar =
    letter === "bool" ? types.bool() : letter === "f" ? types.float(+width) : types.int(+width, letter === "s");
  return types.vector(scalar, +lanes);
}

function parse(shader, text, defaultType, prefix) {
  const { module } = shader;
  const tokens = text.match(/[\w.+-]+|\S/g);
  const take = (token) => tokens[0] === token && tokens.shift();
  const names = new Map();
  const known = new Map();
  const boolLike = (type) => module.types.vector(module.types.bool(), type.op === Op.TypeVector ? type.literal(0) : 1);
  const leaf = (name, type) => {
    const scalar = type.op === Op.TypeVector ? type.arg0 : type;
    if (name === "undef") return module.constants.undef(type);
    if (name === "true" || name === "false")
      return module.constants.splat(boolLike(type), module.constants.bool(name === "true"));
    if (/^[a-z]$/.test(name)) return shader.input("pq".includes(name) ? boolLike(type) : type);
    const { float, integer } = valueTypeOf(scalar);
    const bits = name === "C" ? float.nextAfter(float.one, float.zero) : (float ?? integer).fromNumber(Number(name));
    return module.constants.splat(type, module.constants.scalar(scalar, bits));
  };
  const expression = () => {
    const name = tokens.shift();
    const stated = take(":") && typeNamed(module, tokens.shift());
    const decoration = take("[") && tokens.splice(0, tokens.indexOf("]") + 1).slice(0, -1);
    if (!take("(")) {
      const value = [...names].find(([, old]) => old === name)?.[0] ?? leaf(name, stated || defaultType);
      if (value.block) names.set(value, name);
      return value;
    }
    const args = [];
    do args.push(expression());
    while (take(","));
    take(")");
    const op = Op[name] ?? Op[prefix + name];
    const isTest = /Equal|Than|^Is|^Logical/.test(name);
    if (/Carry|Borrow|Extended/.test(name)) {
      return shader.emit(op, module.intern(Op.TypeStruct, null, [args[0].type, args[0].type], []), args);
    }
    if (name === "Low" || name === "High") {
      return shader.emit(Op.CompositeExtract, args[0].type.arg0, args, [Number(name === "High")]);
    }
    const type = stated || (isTest ? boolLike(args[0].type) : args.at(op === Op.Select ? 1 : 0).type);
    const key = `${name} ${decoration} ${type.id} ${args.map(({ id }) => id)}`;
    if (!known.has(key)) known.set(key, shader.emit(op, type, args));
    if (decoration) decorate(known.get(key), Decoration[decoration[0]], decoration.slice(1).map(Number));
    return known.get(key);
  };
  const stores = [shader.output(expression())];
  while (take(";")) stores.push(shader.output(expression()));
  return { stores, names };
}

function print(value, names) {
  if (names.has(value)) return names.get(value);
  if (value.op === Op.Undef) return "undef";
  if (isConstant(value)) {
    if (value.argCount !== 0) return [...new Set(value.args())].map((part) => print(part, names)).join("|");
    const { float, integer } = valueTypeOf(value.type);
    const bits = scalarBits(value);
    if (float && bits === float.nextAfter(float.one, float.zero)) return "C";
    const number = float ? float.toNumber(bits) : integer ? integer.toNumber(bits, isSigned(value.type)) : bits === 1;
    return Object.is(number, -0) ? "-0" : `${number}`;
  }
  const decorations = value.decorations.map(({ kind, literals }) => `[${[Decoration[kind], ...literals].join(" ")}]`);
  const args = value
    .args()
    .filter(({ op }) => op !== Op.Variable)
    .map((arg) => print(arg, names));
  return `${opName(value.op).replace(/^Op/, "")}${decorations.join("")}(${[...args, ...value.literals].join(", ")})`;
}

/** What expressions, separated by semicolons, fold to. `C` is the largest float below 1, and `p` and `q` are booleans. */
export function folded(text, { type = "f32", float = "finite", modes, kernel, version, prepare, ...options } = {}) {
  const shader = newShader({ modes, kernel, version });
  const { stores, names } = parse(shader, text, typeNamed(shader.module, type), kernel ? "Cl" : "Glsl");
  prepare?.(shader.module);
  foldAll(shader, { float, ...options });
  return stores.map((store) => print(store.arg1, names)).join("; ");
}
