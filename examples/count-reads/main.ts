// Instruments a shader, so that it counts its texture reads in a buffer. Usage: main.ts FILE.spv
import { readFileSync } from "node:fs";
import { run } from "@spirvana/interp";
import {
  addGlobalVariable,
  bodyOf,
  builderBefore,
  Decoration,
  decode,
  decorate,
  encode,
  type Instruction,
  MemorySemantics,
  type Module,
  Op,
  reflect,
  Scope,
  StorageClass,
  setName,
} from "@spirvana/ir";
import { modulePass, type Pass, passesOf, runPasses } from "@spirvana/passes";
import { validate } from "@spirvana/validate";

/** Declares `buffer { uint count; } counter`, in a descriptor set of its own. */
function addCounter(module: Module): Instruction {
  const set = Math.max(-1, ...reflect(module).bindings.map((binding): number => binding.set ?? 0)) + 1;
  const block = module.types.struct([module.types.int(32, false)]);
  decorate(block, Decoration.Block);
  decorate(block, Decoration.Offset, [0], 0);
  const counter = addGlobalVariable(module, StorageClass.StorageBuffer, block);
  decorate(counter, Decoration.DescriptorSet, [set]);
  decorate(counter, Decoration.Binding, [0]);
  setName(counter, "counter");
  if (module.version < 0x10300) module.extensions.add("SPV_KHR_storage_buffer_storage_class");
  if (module.version >= 0x10400) for (const entry of module.entryPoints) entry.interface.push(counter);
  return counter;
}

const countReads: Pass = modulePass("count-reads", (module: Module): boolean => {
  const reads = module.functions
    .flatMap(bodyOf)
    .filter(({ op }): boolean => op >= Op.ImageSampleImplicitLod && op <= Op.ImageDrefGather);
  if (reads.length === 0) return false;
  const counter = addCounter(module);
  for (const read of reads) {
    const b = builderBefore(read);
    b.emit(Op.AtomicIAdd, [b.chain(counter, 0), Scope.Device, MemorySemantics.Relaxed, 1]);
  }
  return true;
});

const bytes: Uint8Array = readFileSync(process.argv[2] ?? "examples/lighting.spv");
for (const flags of [[], ["-O"]]) {
  const module = decode(bytes);
  runPasses(module, [...passesOf(flags), countReads], { verifyEach: true });
  const binary = encode(module);
  const [finding] = validate(binary, { env: "vulkan1.3" });
  if (finding) throw new Error(finding.message);

  const { outputs } = run(binary, { inputs: { version: 1, values: { counter: [0] } } });
  console.log(`${flags[0] ?? "As compiled"}: ${JSON.stringify(outputs.counter)}`);
}
