const SHARED_LENGTH: number = 1 << 12;

let shared: Int32Array | null = null;

/** At least `length` zeros, good until the next call. A small function's analysis costs less than a new table. */
export function zeroedScratch(length: number): Int32Array {
  if (length > SHARED_LENGTH) return new Int32Array(length);
  shared ??= new Int32Array(SHARED_LENGTH);
  return shared.fill(0, 0, length);
}
