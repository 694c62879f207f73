/**
 * Tries to take ever shorter stretches out of a list, from its end. `attempt` says whether taking one out worked, and
 * `length` how many items are left.
 */
export async function shrink(
  length: () => number,
  attempt: (start: number, end: number) => Promise<boolean>,
): Promise<boolean> {
  let worked = false;
  for (let size = length(); size >= 1; size = size === 1 ? 0 : Math.ceil(size / 4)) {
    for (let end = length(); end > 0; end = Math.min(end - size, length())) {
      worked = (await attempt(Math.max(0, end - size), end)) || worked;
    }
  }
  return worked;
}
