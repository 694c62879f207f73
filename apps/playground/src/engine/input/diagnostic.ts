/** A remark on the editor's text. Lines and columns count from 1. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
}

export function describe({ message, line }: Diagnostic): string {
  return line === undefined ? message : `line ${line}: ${message}`;
}
