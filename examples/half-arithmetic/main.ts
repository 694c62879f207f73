// Half-precision arithmetic as a GPU does it, with @spirvana/numeric alone.
import { f16, Rounding } from "@spirvana/numeric";

const tenth: number = f16.fromNumber(0.1);
console.log(`0.1 is stored as 0x${tenth.toString(16)}, which is ${f16.toNumber(tenth)}`);

for (const rounding of [Rounding.NearestEven, Rounding.TowardZero, Rounding.TowardPositive]) {
  let sum: number = f16.fromNumber(0);
  for (let step = 0; step < 1000; step++) sum = f16.add(sum, tenth, rounding);
  console.log(`A thousand of them, rounding ${Rounding[rounding]}: ${f16.toNumber(sum)}`);
}
