import { connect } from "node:net";
import { text } from "node:stream/consumers";
import type { Arguments } from "../arguments/parse.js";
import { STANDARD_STREAM } from "../files/input.js";
import { writeOutput } from "../files/output.js";
import type { Host } from "../host/host.js";
import { FileError, failure, printable, report, Status, UsageError } from "../outcome.js";
import { listAddresses } from "../resident/addresses.js";
import { Frame, frame } from "../resident/protocol.js";
import type { Command } from "./command.js";

const PATIENCE_MILLISECONDS: number = 10_000;

export const command: Command = {
  summary: "Show or stop the resident processes that the launcher has started",
  usage: ["server status", "server stop"],
  options: [],
  async run({ files }: Arguments, host: Host): Promise<Status> {
    const [action, address, view] = files;
    // For the launcher alone.
    if (action === "run" && address && view) {
      const { HANDED_OVER, ResidentServer } = await import("../resident/server.js");
      await host.expectLongRun("resident", HANDED_OVER);
      new ResidentServer(host, address, view);
      return Status.Success;
    }
    if (files.length !== 1 || (action !== "status" && action !== "stop")) {
      throw new UsageError("server takes status or stop");
    }
    let status = Status.Success;
    const lines: string[] = [];
    for (const each of listAddresses(host)) {
      try {
        lines.push(await ask(each, action === "stop" ? Frame.Stop : Frame.Status));
      } catch (error) {
        status = report(host, failure(new FileError(each, "read", error)));
      }
    }
    const said = lines.filter(Boolean).map(printable).join("\n");
    if (said || status === Status.Success)
      writeOutput(host, STANDARD_STREAM, `${said || "no resident process is running"}\n`);
    return status;
  },
};

/** The process's reply, which is empty if it has ended. */
async function ask(address: string, kind: Frame): Promise<string> {
  const socket = connect(address);
  socket.setTimeout(PATIENCE_MILLISECONDS, (): unknown => socket.destroy(new Error("the process does not answer")));
  socket.write(frame(kind));
  try {
    return await text(socket);
  } catch (error) {
    if (["ENOENT", "ECONNREFUSED", "ECONNRESET", "EPIPE"].includes((error as NodeJS.ErrnoException).code ?? ""))
      return "";
    throw error;
  }
}
