import type { Socket } from "node:net";
import { Stream } from "../host/host.js";
import type { Caller } from "./crew.js";
import type { Answer, Ending, Question } from "./messages.js";
import { Frame, frame } from "./protocol.js";

/** libuv's number for a broken pipe. */
const GONE: Answer = { errno: process.platform === "win32" ? -4047 : -32 };

/** A launcher, as the crew sees it. */
export class Connection implements Caller {
  private waiting: ((answer: Answer) => void) | undefined;

  constructor(
    private readonly socket: Socket,
    private readonly onFinish: (ending: Ending) => void,
  ) {
    socket.on("close", (): void => this.waiting?.(GONE));
  }

  answer(question: Question): Promise<Answer> {
    if (this.socket.destroyed) return Promise.resolve(GONE);
    if (question.stream === 0) this.socket.write(frame(Frame.Read));
    else {
      const { stream, data } = question;
      const bytes = typeof data === "string" ? Buffer.from(data) : data;
      this.socket.write(frame(stream === Stream.Output ? Frame.Output : Frame.Errors, bytes));
    }
    return new Promise((resolve): void => {
      this.waiting = resolve;
    });
  }

  /** Takes the payload of an `Answer` frame. */
  hear(payload: Buffer): void {
    this.waiting?.({ errno: -payload.readUInt16LE(), data: new Uint8Array(payload.subarray(2)) });
  }

  finish(ending: Ending): void {
    const last = ending === "declined" ? frame(Frame.Decline) : frame(Frame.Exit, Uint8Array.of(ending));
    this.socket.write(last, (): void => {
      // Inside this callback, destroying would make an error and its stack for nobody.
      setImmediate((): unknown => this.socket.destroy());
      this.onFinish(ending);
    });
  }
}
