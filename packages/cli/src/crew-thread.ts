// The side of a crew's thread: it runs one order after another.
import { getSystemErrorName } from "node:util";
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { programNamed } from "./commands/programs.js";
import { dispatch } from "./dispatch.js";
import type { Host } from "./host/host.js";
import { type Answer, type Ending, Flag, type Order, type Question, type ThreadMessage } from "./resident/messages.js";
import { needsOwnProcess } from "./resident/own-process.js";

const crew: MessagePort = parentPort as MessagePort;
const flags: Int32Array = workerData;

function tell(message: ThreadMessage): void {
  crew.postMessage(message);
}

/** Blocks until the caller has answered, as the system would. */
function ask(question: Question): Answer {
  Atomics.store(flags, Flag.Answered, 0);
  tell(question);
  // The wake-up call for the last answer may come only now.
  while (Atomics.load(flags, Flag.Answered) === 0) Atomics.wait(flags, Flag.Answered, 0);
  const answer: Answer = receiveMessageOnPort(crew)?.message;
  if (answer.errno === 0) return answer;
  const code = getSystemErrorName(answer.errno);
  throw Object.assign(new Error(code), { code, errno: answer.errno });
}

function hostOf({ program, workingFolder, variables, terminalWidths }: Order): Host {
  return {
    program: programNamed(program),
    workingFolder,
    variable(name): string | undefined {
      const at = `\0${variables}`.indexOf(`\0${name}=`);
      return at < 0 ? undefined : variables.slice(at + name.length + 1).split("\0", 1)[0];
    },
    startedAt: performance.now(),
    async *standardInput(): AsyncIterable<Uint8Array> {
      for (let { data } = ask({ stream: 0 }); data?.length; { data } = ask({ stream: 0 })) yield data;
    },
    write: (stream, data): void => void ask({ stream, data }),
    terminalWidth: (stream): number | undefined => terminalWidths[stream],
    isCancelled: (): boolean => Atomics.load(flags, Flag.Cancelled) !== 0,
    expectLongRun: async (): Promise<void> => {},
  };
}

async function run(order: Order): Promise<Ending> {
  const { argv, folderIdentity } = order;
  const host = hostOf(order);
  return folderIdentity !== undefined && needsOwnProcess(host, argv, folderIdentity)
    ? "declined"
    : dispatch(host, argv);
}

export function takeOrders(): void {
  crew.on("message", async (order: Order): Promise<void> => tell(await run(order)));
  tell("ready");
}
