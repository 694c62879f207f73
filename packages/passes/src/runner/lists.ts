const NO_OBJECTS: readonly never[] = [null as never].slice(1);

/** An empty list for a hot loop. V8 makes `[]` for small integers, and recompiles the code that first adds an object. */
export function objectList<T>(): T[] {
  return NO_OBJECTS.slice();
}
