// Two operands that each hold a constant become one operation on the two values, and one on a merged constant.
import type { Maker } from "../language/maker.js";
import type { Term } from "../language/terms.js";
import { c, d, x, y } from "./variables.js";

export interface Gathering {
  readonly pattern: Term;
  readonly result: Term;
  readonly merged: Term;
}

/** For an operation and its inverse, as sum and difference or as product and quotient. */
export function gatherings(join: Maker, part: Maker): Gathering[] {
  const onto = (pattern: Term, values: Term, merged: Term, outer: Maker = join): Gathering => ({
    pattern,
    result: outer(values, merged),
    merged,
  });
  const from = (pattern: Term, values: Term, merged: Term): Gathering => ({
    pattern,
    result: part(merged, values),
    merged,
  });
  const [both, between] = [join(x, y), part(x, y)];
  const [joined, parted] = [join(c, d), part(c, d)];
  const [xc, yd] = [join(x, c), join(y, d)];
  const [xLess, yLess] = [part(x, c), part(y, d)];
  const [lessX, lessY] = [part(c, x), part(d, y)];
  return [
    onto(join(xc, yd), both, joined),
    onto(join(xc, yLess), both, parted),
    onto(join(xc, lessY), between, joined),
    onto(join(xLess, yLess), both, joined, part),
    onto(join(xLess, lessY), between, part(d, c)),
    from(join(lessX, lessY), both, joined),
    onto(part(xc, yd), between, parted),
    onto(part(xc, yLess), between, joined),
    onto(part(xc, lessY), both, parted),
    onto(part(xLess, yd), between, joined, part),
    onto(part(xLess, yLess), between, parted, part),
    onto(part(xLess, lessY), both, joined, part),
    from(part(lessX, yd), both, parted),
    from(part(lessX, yLess), both, joined),
    from(part(lessX, lessY), between, parted),
    onto(join(join(xc, y), d), both, joined),
  ];
}
