import { decode, verify } from "@spirvana/ir";
import type { Arguments } from "../arguments/parse.js";
import { TARGET_ENV, targetEnvOf } from "../arguments/target-env.js";
import { VERIFIER_FLAGS, verifyOptionsOf } from "../arguments/verifier-flags.js";
import { findModules } from "../files/find.js";
import { STANDARD_STREAM } from "../files/input.js";
import { withBinary } from "../files/module-input.js";
import { Status } from "../outcome.js";
import { type Command, withInput } from "./command.js";

export const command: Command = {
  summary: "Check ids, dominance, types and structured control flow; silent if all is well",
  usage: ["verify [options] [FILE | FOLDER | PATTERN]..."],
  options: [TARGET_ENV, ...VERIFIER_FLAGS],
  async run(args: Arguments): Promise<Status> {
    const target = targetEnvOf(args);
    const options = verifyOptionsOf(args);
    const check = (bytes: Uint8Array): void =>
      withBinary(bytes, target, (binary): void => verify(decode(binary), options));
    let status = Status.Success;
    for (const argument of args.files.length > 0 ? args.files : [STANDARD_STREAM]) {
      for (const { path } of await findModules(argument)) status = Math.max(status, await withInput(path, check));
    }
    return status;
  },
};
