// Workgroup blocks with an explicit layout, which are all views of the same four words.
import { Capability, Decoration, decorate, type Instruction, pointeeOf, StorageClass } from "@spirvana/ir";
import { addGlobalVariable } from "../builder.js";
import { follow, observe } from "./memory.js";
import { pathTo } from "./paths.js";
import { value } from "./values.js";
import type { Writer } from "./writer.js";

/** Declares the views, and gives the words their first values. */
export function addWorkgroupBlocks(w: Writer): void {
  const { program, module, random } = w;
  program.require(Capability.WorkgroupMemoryExplicitLayoutKHR, "SPV_KHR_workgroup_memory_explicit_layout");
  const pair = module.types.vector(w.uint, 2);
  const declare = (type: Instruction, ...initializer: Instruction[]): Instruction => {
    const variable = addGlobalVariable(module, StorageClass.Workgroup, type, ...initializer);
    decorate(variable, Decoration.Aliased);
    return variable;
  };
  const words = declare(program.block([program.laidOutArray(w.uint, 4, 4)], [0]));
  program.views.push(words, declare(program.block([w.uint, w.uint, pair], [0, 4, 8])));
  const whole = program.block([module.types.vector(w.uint, 4)], [0]);
  if (random.chance(0.3)) declare(whole, module.constants.zero(whole));
  else {
    // It comes before the pointer, which it could otherwise load through.
    const first = value(w, whole.arg0, 0);
    w.store(follow(w, declare(whole), [0]), first);
  }
}

/** Loads and stores through one view after another. */
export function accessViews(w: Writer): void {
  for (let count = w.random.between(1, 4); count > 0; count--) {
    const view = w.random.pick(w.program.views);
    const pointer = follow(w, view, pathTo(w.random, pointeeOf(view.valueType) as Instruction, w.uint) as number[]);
    if (w.random.chance(0.5)) w.store(pointer, value(w, w.uint, 0));
    else observe(w, w.offer(w.load(pointer)));
  }
}
