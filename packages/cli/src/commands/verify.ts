import { decode, verify } from "@spirvana/ir";
import { GRAMMAR } from "../arguments/grammar.js";
import type { Arguments } from "../arguments/parse.js";
import { TARGET_ENV, targetEnvOf } from "../arguments/target-env.js";
import { VERIFIER_FLAGS, verifyOptionsOf } from "../arguments/verifier-flags.js";
import { withBinary } from "../files/module-input.js";
import type { Host } from "../host/host.js";
import type { Status } from "../outcome.js";
import { type Command, withEachInput } from "./command.js";

export const command: Command = {
  summary: "Check ids, dominance, types and structured control flow; silent if all is well",
  usage: ["verify [options] [FILE | FOLDER | PATTERN]..."],
  options: [TARGET_ENV, ...VERIFIER_FLAGS, GRAMMAR],
  run(args: Arguments, host: Host): Promise<Status> {
    const target = targetEnvOf(args);
    const options = verifyOptionsOf(args);
    const check = (bytes: Uint8Array): void =>
      withBinary(bytes, target, (binary): void => verify(decode(binary), options));
    return withEachInput(host, args, check);
  },
};
