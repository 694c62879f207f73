// What launcher/launcher.c and the resident process say to each other. A frame is a byte for its kind, four for the
// length of the rest, lowest first, and the rest.
import type { Order } from "./messages.js";

/** A launcher that was built for another version is declined, and runs the plain command. */
export const PROTOCOL: string = "1";

export enum Frame {
  /** From the launcher: texts that each end with a null, in the order that `parseRequest` takes them. */
  Request = 0x52,
  /** From now on the command may have effects, so the launcher must not run it again. */
  Begin = 0x42,
  /** The command has had no effect, and the launcher is to run it. */
  Decline = 0x44,
  /** Asks for a piece of standard input. The next two carry data for the streams of their numbers. */
  Read = 0x30,
  Output = 0x31,
  Errors = 0x32,
  /** The launcher's reply to those three: two bytes for the error's number or 0, then what was read. */
  Answer = 0x41,
  /** One byte, the exit status. */
  Exit = 0x58,
  /** From `spirvana server`. Both are answered by a line of text, outside any frame. */
  Status = 0x53,
  Stop = 0x51,
}

const HEADER_BYTES: number = 5;

export function frame(kind: Frame, payload: Uint8Array = new Uint8Array()): Buffer {
  const bytes = Buffer.allocUnsafe(HEADER_BYTES + payload.length);
  bytes[0] = kind;
  bytes.writeUInt32LE(payload.length, 1);
  bytes.set(payload, HEADER_BYTES);
  return bytes;
}

/** Gives the function that takes a connection's bytes as they come, and calls `use` on each frame that is whole. */
export function frameReader(use: (kind: Frame, payload: Buffer) => void): (chunk: Buffer) => void {
  let pending: Buffer | undefined;
  return (chunk): void => {
    pending = pending?.length ? Buffer.concat([pending, chunk]) : chunk;
    while (pending.length >= HEADER_BYTES) {
      const end: number = HEADER_BYTES + pending.readUInt32LE(1);
      if (pending.length < end) return;
      use(pending[0] as Frame, pending.subarray(HEADER_BYTES, end));
      pending = pending.subarray(end);
    }
  };
}

/** A command, and the view of the file system that its caller has. */
export function parseRequest(payload: Buffer): { view: string; order: Order } {
  const [view = "", workingFolder = "", device, inode, program = "", output, errors, count, ...rest] = payload
    .toString()
    .split("\0");
  const width = (text: string | undefined): number | undefined => (text ? Number(text) : undefined);
  return {
    view,
    order: {
      program,
      argv: rest.slice(0, Number(count)),
      workingFolder,
      folderIdentity: `${device}:${inode}`,
      variables: rest.slice(Number(count)).join("\0"),
      terminalWidths: [undefined, width(output), width(errors)],
    },
  };
}
