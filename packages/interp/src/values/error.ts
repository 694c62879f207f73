/** Inputs or options that do not fit the format or the module. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}
