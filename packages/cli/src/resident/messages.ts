// What the crew and its threads send each other.
import type { Stream } from "../host/host.js";
import type { Status } from "../outcome.js";

/** A command for a thread to run. */
export interface Order {
  /** As the caller spelled it. */
  readonly program: string;
  readonly argv: readonly string[];
  readonly workingFolder: string;
  /** The device and inode that the caller finds there. Only a caller that can run a command itself gives them. */
  readonly folderIdentity?: string;
  /** The environment: each `NAME=VALUE`, with nulls between. */
  readonly variables: string;
  /** By stream. */
  readonly terminalWidths: readonly (number | undefined)[];
}

/** What a command asks of its caller's streams: to take this data, or else to give a piece of standard input. */
export type Question = { readonly stream: Stream; readonly data: Uint8Array | string } | { readonly stream: 0 };

export interface Answer {
  /** As Node numbers the system's errors, or 0. */
  readonly errno: number;
  /** What was read. At the end of the input it is empty. */
  readonly data?: Uint8Array;
}

/** A command's exit status, or word that its caller must run it. */
export type Ending = Status | "declined";

export type ThreadMessage = "ready" | Ending | Question;

/** The places in the memory that a thread shares with the crew. Each holds 0 or 1. */
export enum Flag {
  Answered,
  Cancelled,
  Count,
}
