// Builds a compute shader from nothing, validates it and runs it on the CPU.
import { run } from "@spirvana/interp";
import {
  addGlobalVariable,
  BuiltIn,
  Capability,
  Decoration,
  decorate,
  defineFunction,
  ExecutionMode,
  ExecutionModel,
  encode,
  type Instruction,
  Module,
  Op,
  StorageClass,
  setName,
} from "@spirvana/ir";
import { validate } from "@spirvana/validate";

const module: Module = new Module();
module.version = 0x10300;
module.capabilities.add(Capability.Shader);
const { types } = module;
const uint: Instruction = types.int(32, false);

// layout(set = 0, binding = 0) buffer { float values[]; } data;
const floats: Instruction = types.array(types.float(32));
decorate(floats, Decoration.ArrayStride, [4]);
const block: Instruction = types.struct([floats]);
decorate(block, Decoration.Block);
decorate(block, Decoration.Offset, [0], 0);
const data: Instruction = addGlobalVariable(module, StorageClass.StorageBuffer, block);
decorate(data, Decoration.DescriptorSet, [0]);
decorate(data, Decoration.Binding, [0]);
setName(data, "data");

const invocationId: Instruction = addGlobalVariable(module, StorageClass.Input, types.vector(uint, 3));
decorate(invocationId, Decoration.BuiltIn, [BuiltIn.GlobalInvocationId]);

// if (i < data.values.length()) data.values[i] = data.values[i] * data.values[i] + 0.5;
const { definition: main } = defineFunction(module, types.void(), [], (b): void => {
  const index = b.swizzle(b.load(invocationId), "x");
  const length = b.emitAs(uint, Op.ArrayLength, [data], [0]);
  b.when(b.lessThan(index, length), (inRange): void => {
    const element = inRange.chain(data, 0, index);
    const value = inRange.load(element);
    inRange.store(element, inRange.add(inRange.mul(value, value), 0.5));
  });
});
module.entryPoints.push({ model: ExecutionModel.GLCompute, name: "main", function: main, interface: [invocationId] });
module.modes.push(module.create(Op.ExecutionMode, null, [main], [ExecutionMode.LocalSize, 64, 1, 1]));

const binary: Uint8Array = encode(module);
const [finding] = validate(binary, { env: "vulkan1.1" });
if (finding) throw new Error(finding.message);

const { status, outputs } = run(binary, { inputs: { version: 1, values: { data: [[1, 2, 3]] } } });
console.log(status, JSON.stringify(outputs));
