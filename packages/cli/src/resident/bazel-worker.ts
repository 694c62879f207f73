// Bazel's multiplex worker protocol, in its JSON form: a request on each line of standard input, and in any order a
// response on each line of standard output.
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { type Host, Stream } from "../host/host.js";
import { Status, UsageError } from "../outcome.js";
import { Crew } from "./crew.js";
import type { Answer } from "./messages.js";

interface WorkRequest {
  readonly arguments?: readonly string[];
  /** 0, or left out, unless the worker is multiplexed. */
  readonly requestId?: number;
  /** Where the paths begin, if the request has a sandbox. */
  readonly sandboxDir?: string;
  /** Withdraws the earlier request of this id. */
  readonly cancel?: boolean;
}

/** Serves requests until standard input ends and all are answered. */
export async function serveBazel(host: Host): Promise<Status> {
  await host.expectLongRun("resident");
  const crew = new Crew();
  const running = new Map<number, { cancel(): void; answered: Promise<void> }>();

  const start = ({ arguments: argv = [], requestId = 0, sandboxDir = "" }: WorkRequest): void => {
    const printed: Uint8Array[] = [];
    let wasCancelled = false;
    let withdraw = (): void => {};
    const answered = new Promise<void>((settle): void => {
      const workingFolder = resolve(host.workingFolder, sandboxDir);
      withdraw = crew.run(
        { program: host.program, argv, workingFolder, variables: "", terminalWidths: [] },
        {
          async answer(question): Promise<Answer> {
            if (question.stream !== 0) printed.push(Buffer.from(question.data));
            return { errno: 0 };
          },
          finish(exitCode): void {
            const result = wasCancelled ? { wasCancelled } : { exitCode, output: Buffer.concat(printed).toString() };
            running.delete(requestId);
            host.write(Stream.Output, `${JSON.stringify({ requestId, ...result })}\n`);
            settle();
          },
        },
      );
    });
    const cancel = (): void => {
      wasCancelled = true;
      withdraw();
    };
    running.set(requestId, { cancel, answered });
  };

  try {
    for await (const line of createInterface({ input: Readable.from(host.standardInput()) })) {
      const request = line.trim() === "" ? undefined : parseRequest(line);
      if (request?.cancel) running.get(request.requestId ?? 0)?.cancel();
      else if (request) start(request);
    }
    await Promise.all(Array.from(running.values(), ({ answered }): Promise<void> => answered));
    return Status.Success;
  } finally {
    crew.disband();
  }
}

function parseRequest(line: string): WorkRequest {
  try {
    return { ...JSON.parse(line) };
  } catch {
    throw new UsageError('--persistent_worker takes JSON: give the action "requires-worker-protocol": "json"');
  }
}
