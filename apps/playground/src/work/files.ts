import { LIMITS } from "@spirvana/ir";

/** The address of each of the repository's example shaders, by its path. */
const ADDRESSES: Record<string, string> = import.meta.glob("../../../../examples/*.{spv,spvasm,vert,frag,comp}", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

/** The same by name. */
export const EXAMPLES: ReadonlyMap<string, string> = new Map(
  Object.entries(ADDRESSES).map(([path, address]): [string, string] => [path.replace(/.*\//, ""), address]),
);

/** A file's contents, or what kept them from being read. */
export type Contents = Uint8Array | string;

export async function contentsOfExample(name: string): Promise<Contents> {
  const response = await fetch(EXAMPLES.get(name) as string).catch((): undefined => undefined);
  return response?.ok ? contentsOf(response) : "it could not be fetched";
}

export async function contentsOfFile(file: File): Promise<Contents> {
  return file.size > LIMITS.textBytes ? `it is larger than ${LIMITS.textBytes >> 20} MB` : contentsOf(file);
}

function contentsOf(body: Blob | Response): Promise<Contents> {
  return body.arrayBuffer().then(
    (buffer): Contents => new Uint8Array(buffer),
    (): Contents => "it cannot be read",
  );
}

/** Saves an optimized module under a name drawn from its input's. */
export function download(inputName: string, binary: Uint8Array): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([binary.slice()], { type: "application/octet-stream" }));
  link.download = `${inputName.replace(/\.spv(asm)?$/i, "")}.opt.spv`;
  link.click();
  URL.revokeObjectURL(link.href);
}
