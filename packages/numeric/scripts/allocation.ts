// Prints the heap bytes that each common operation allocates per call once it is compiled.
import { getHeapStatistics } from "node:v8";
import { f32, i32 } from "../src/index.js";

const CALLS: number = 10_000;
const ROUNDS: number = 60;
const OPERATIONS: Record<string, string[]> = {
  i32: ["add", "sub", "mul", "udiv", "sdiv", "smod", "and", "umulHigh", "smulHigh", "slt"],
  f32: ["add", "sub", "mul", "div", "sqrt", "fma", "lt", "min", "roundToIntegral"],
};

// Ordinary floats of either sign, so that half of the bit patterns are above the engine's small integers.
const operands: Uint32Array = Uint32Array.from({ length: CALLS + 2 }, (_, i) =>
  f32.fromNumber(100 * Math.sin(i * i + 1)),
);
const results: Uint32Array = new Uint32Array(CALLS);

for (const [name, numbers] of Object.entries({ i32, f32 })) {
  for (const method of OPERATIONS[name] as string[]) {
    const count = method === "fma" ? 3 : method === "sqrt" || method === "roundToIntegral" ? 1 : 2;
    const args = ["a[i]", "a[i + 1]", "a[i + 2]"].slice(0, count);
    // A loop of its own for each, as a caller's would be: a shared one could inline nothing.
    const loop = new Function("n", "a", "r", `for (let i = 0; i < ${CALLS}; i++) r[i] = n.${method}(${args});`);
    const growths: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const before = getHeapStatistics().used_heap_size;
      loop(numbers, operands, results);
      growths.push(getHeapStatistics().used_heap_size - before);
      await new Promise((resume) => setTimeout(resume, 2));
    }
    // A round in which the collector ran shrinks the heap, and says nothing.
    console.log(
      `${name}.${method}: ${(Math.min(...growths.filter((bytes) => bytes >= 0)) / CALLS).toFixed(1)} bytes a call`,
    );
  }
}
