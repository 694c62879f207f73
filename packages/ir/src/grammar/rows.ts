// The generated tables are text, a row to a line and led by its number. An object of so many strings would have to be
// built at every start, when a shader needs only a few dozen.

/** What follows the number in that number's row, if the table has one. */
export function rowOf(table: string, key: number): string | undefined {
  const lead = `\n${key} `;
  const at = table.indexOf(lead);
  return at < 0 ? undefined : table.slice(at + lead.length, table.indexOf("\n", at + 1));
}

/** Every row of a table, with its number. */
export function rowsOf(table: string): [key: number, row: string][] {
  return Array.from(table.matchAll(/\n(\d+) (.*)/g), ([, key, row = ""]): [number, string] => [Number(key), row]);
}
