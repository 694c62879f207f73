// Large locals and ray queries, whose lives follow each other, overlap, or span the trips of a loop.
import { Capability, type Instruction, Op, StorageClass } from "@spirvana/ir";
import { tabulate } from "@spirvana/ir/internal";
import { addGlobalVariable, arrayOf } from "../builder.js";
import { condition } from "./booleans.js";
import { when } from "./idioms.js";
import { shortLoop } from "./loops.js";
import { input, observe } from "./memory.js";
import type { Writer } from "./writer.js";

const SCENE_BINDING: number = 20;

interface Scratch {
  readonly reset: () => void;
  readonly use: () => void;
}

function largeArray(w: Writer): Scratch {
  const type = arrayOf(w.module, w.uint, 64);
  const array = w.local(type);
  // An index that differs between invocations, of which there may be only one.
  const own = (): Instruction => w.invocation ?? w.extract(w.load(w.program.position), 0);
  const element = (index: Instruction): Instruction => w.chain(array, w.uint, [w.with(Op.BitwiseAnd, index, 1)]);
  const clearsWhole = w.random.chance(0.5);
  return {
    reset: (): void => {
      if (clearsWhole) w.store(array, w.module.constants.zero(type));
      else for (const at of [0, 1]) w.store(element(w.number(w.uint, at)), input(w, w.uint));
    },
    use: (): void => {
      const pointer = element(w.op(Op.IAdd, own(), input(w, w.uint)));
      const old = w.load(pointer);
      observe(w, old);
      w.store(pointer, w.op(Op.IAdd, w.with(Op.IMul, old, 3), input(w, w.uint)));
    },
  };
}

function rayQuery(w: Writer): Scratch {
  const { module, program } = w;
  program.require(Capability.RayQueryKHR, "SPV_KHR_ray_query");
  program.scene ??= program.bind(
    SCENE_BINDING,
    StorageClass.UniformConstant,
    module.intern(Op.TypeAccelerationStructureKHR, null, [], []),
  );
  const { scene } = program;
  const type =
    module.globals.find(({ op }): boolean => op === Op.TypeRayQueryKHR) ??
    module.intern(Op.TypeRayQueryKHR, null, [], []);
  const query = w.random.chance(0.5) ? w.local(type) : addGlobalVariable(module, StorageClass.Private, type);
  const float = module.types.float(32);
  const direction = w.number(module.types.vector(float, 3), 1);
  return {
    reset: (): void => {
      const mask = w.with(Op.BitwiseAnd, input(w, w.uint), 255);
      const ray = [direction, w.number(float, 0), direction, w.number(float, w.random.between(1, 9))];
      w.emit(Op.RayQueryInitializeKHR, null, [query, w.load(scene), w.number(w.uint, 0), mask, ...ray]);
    },
    use: (): void => {
      observe(w, w.emit(Op.RayQueryProceedKHR, module.types.bool(), [query]));
      observe(w, w.emit(Op.RayQueryGetIntersectionTypeKHR, w.uint, [query, w.number(w.uint, 1)]));
    },
  };
}

export function scratchVariables(w: Writer): void {
  const { random } = w;
  const make = w.module.version >= 0x10400 && random.chance(0.4) ? rayQuery : largeArray;
  const fresh = tabulate(random.between(2, 3), (): Scratch => make(w));
  const write = (outer: readonly Scratch[], depth: number): void => {
    const ready = [...outer];
    for (let count = random.between(2, 3); count > 0; count--) {
      if (ready.length === 0 || random.chance(0.5)) {
        const scratch = fresh.find((each): boolean => !ready.includes(each)) ?? random.pick(fresh);
        scratch.reset();
        ready.push(scratch);
      }
      (random.chance(0.7) ? (ready.at(-1) as Scratch) : random.pick(ready)).use();
      if (depth === 0 || random.chance(0.6)) continue;
      if (random.chance(0.3)) when(w, condition(w), true, (): void => write(ready, depth - 1));
      else shortLoop(w, 2, (): void => write(ready, depth - 1));
    }
  };
  write([], 1);
}
