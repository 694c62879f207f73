/** `1 module`, `2 modules`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The change as a signed percentage. Empty if there is none, or nothing to compare with. */
export function percentChange(before: number, after: number): string {
  if (before === after || before === 0) return "";
  return `${after > before ? "+" : ""}${((100 * (after - before)) / before).toFixed(1)}%`;
}

/** Lines up rows of cells: the first column to the left, the others to the right. */
export function table(rows: readonly (readonly (string | number)[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, String(cell).length);
  }
  const padded = (cell: string | number, column: number): string =>
    column === 0 ? String(cell).padEnd(widths[0] ?? 0) : String(cell).padStart(widths[column] ?? 0);
  return rows.map((row): string => row.map(padded).join("  ").trimEnd());
}
