import { fromUint8Array, toUint8Array } from "js-base64";
import { readSaved, type Saved, writeSaved } from "./saved.js";

const PREFIX: string = "#module=";
/** Chat and mail programs cut or refuse longer addresses. It also bounds what a link can unpack to. */
export const LONGEST_FRAGMENT: number = 32_000;

function piped(data: BlobPart, through: CompressionStream | DecompressionStream): Response {
  return new Response(new Blob([data]).stream().pipeThrough(through));
}

/** The end of an address that carries the work, which browsers send to no server. Nothing if it is too long. */
export async function fragmentOf(saved: Saved): Promise<string | undefined> {
  const packed = await piped(writeSaved(saved), new CompressionStream("deflate")).arrayBuffer();
  const fragment = PREFIX + fromUint8Array(new Uint8Array(packed), true);
  return fragment.length > LONGEST_FRAGMENT ? undefined : fragment;
}

export function carriesWork(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

/** Gives nothing for a link that is damaged. */
export async function readFragment(fragment: string): Promise<Saved | undefined> {
  if (fragment.length > LONGEST_FRAGMENT) return undefined;
  try {
    const packed = toUint8Array(fragment.slice(PREFIX.length)).slice();
    return readSaved(await piped(packed, new DecompressionStream("deflate")).text());
  } catch {
    return undefined;
  }
}
