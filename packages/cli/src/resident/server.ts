import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { dirname } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { counted } from "../display/figures.js";
import type { Host } from "../host/host.js";
import { Status } from "../outcome.js";
import { entryOf, USES_PIPES } from "./addresses.js";
import { Connection } from "./connection.js";
import { Crew } from "./crew.js";
import { Frame, frame, frameReader, PROTOCOL, parseRequest } from "./protocol.js";

/** On Unix the launcher hands over a socket that listens already. */
const LISTENER: number = 3;
export const HANDED_OVER: readonly number[] = USES_PIPES ? [] : [LISTENER];
const IDLE_SECONDS: number = 300;

/** The resident process. It ends the process when it has been idle or told to stop, and has no command left. */
export class ResidentServer {
  private readonly crew: Crew = new Crew();
  private readonly listener: Server = createServer((socket): void => this.accept(socket));
  private readonly idleTimer: NodeJS.Timeout;
  private readonly entry: string;
  private readonly entryInode: number;
  private isStopping: boolean = false;
  private running: number = 0;
  private served: number = 0;
  private declined: number = 0;

  /** `view` is that of the launcher that started this process, and so its own. */
  constructor(
    host: Host,
    address: string,
    private readonly view: string,
  ) {
    this.entry = entryOf(host, address);
    if (USES_PIPES) {
      mkdirSync(dirname(this.entry), { recursive: true });
      writeFileSync(this.entry, "");
    }
    this.entryInode = lstatSync(this.entry).ino;
    // Node's own backlog would turn part of a large build away.
    this.listener.listen(USES_PIPES ? { path: address } : { fd: LISTENER }, 4096);
    const idleSeconds = Number(host.variable("SPIRVANA_SERVER_IDLE_SECONDS")) || IDLE_SECONDS;
    this.idleTimer = setTimeout(
      (): unknown => this.running === 0 && this.stop(),
      Math.min(1000 * idleSeconds, 2 ** 31 - 1),
    );
    process.on("SIGTERM", (): void => this.stop());
  }

  private accept(socket: Socket): void {
    let connection: Connection | undefined;
    const hear = (kind: Frame, payload: Buffer): void => {
      if (connection) connection.hear(payload);
      else if (kind === Frame.Request) connection = this.begin(socket, payload);
      else if (kind === Frame.Status) socket.end(this.describe());
      else if (kind === Frame.Stop) this.stopFor(socket);
      else socket.destroy();
    };
    socket.on("data", frameReader(hear));
    // A caller that has gone is dealt with when its socket closes.
    socket.on("error", (): void => {});
  }

  private begin(socket: Socket, request: Buffer): Connection | undefined {
    const { view, order } = parseRequest(request);
    if (view !== this.view || !view.startsWith(`${PROTOCOL}:`) || this.isStopping) {
      this.declined++;
      socket.end(frame(Frame.Decline));
      return undefined;
    }
    this.running++;
    const connection = new Connection(socket, (ending): void => {
      this.running--;
      if (ending === "declined") this.declined++;
      else this.served++;
      this.idleTimer.refresh();
      if (this.isStopping) this.exitIfDone();
    });
    // If this cannot be written, the launcher has tired of waiting and runs the command itself.
    socket.write(frame(Frame.Begin), (error): void => {
      if (error) connection.finish("declined");
      else socket.on("close", this.crew.run(order, connection));
    });
    return connection;
  }

  private describe(): string {
    const megabytes = Math.round(process.memoryUsage.rss() / 2 ** 20);
    const commands = `${counted(this.served, "command")} served, ${this.running} running, ${this.declined} declined`;
    const resources = `${counted(this.crew.size, "thread")}, ${megabytes} MB, up ${Math.round(process.uptime())} s`;
    return `process ${process.pid}, spirvana ${manifest.version}: ${commands}; ${resources}`;
  }

  /** With no command left, the connection closes only as the process ends, so the caller knows that it has. */
  private stopFor(socket: Socket): void {
    this.withdraw();
    if (this.running > 0) socket.end(`process ${process.pid} stops after ${counted(this.running, "command")}`);
    else socket.write(`process ${process.pid} stopped`, (): void => this.exitIfDone());
  }

  private stop(): void {
    this.withdraw();
    this.exitIfDone();
  }

  /** The next launcher starts another process. One that had connected already runs the plain command. */
  private withdraw(): void {
    if (this.isStopping) return;
    this.isStopping = true;
    if (lstatSync(this.entry, { throwIfNoEntry: false })?.ino === this.entryInode) rmSync(this.entry, { force: true });
    this.listener.close();
  }

  private exitIfDone(): void {
    if (this.running === 0) process.exit(Status.Success);
  }
}
