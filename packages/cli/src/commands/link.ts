import { decodeFlat } from "@spirvana/ir";
import { type LinkOptions, link, type NamedBinary } from "@spirvana/program";
import type { Arguments, Option } from "../arguments/parse.js";
import { deliver, produce } from "../batch/job.js";
import { findModules } from "../files/find.js";
import type { Host } from "../host/host.js";
import { report, type Status, UsageError } from "../outcome.js";
import type { Command } from "./command.js";
import { optimizingOptions, settingsOf } from "./optimize.js";
import { about, readNamed, requireApart, warn } from "./program.js";

const SWITCHES: readonly (readonly [flag: string, option: keyof LinkOptions, description: string])[] = [
  ["--create-library", "createLibrary", "Keep exports, so that the result can be linked again"],
  ["--allow-partial-linkage", "allowPartialLinkage", "Leave an import that nothing defines as an import"],
  ["--allow-pointer-mismatch", "allowPointerMismatch", "Cast pointers that a kernel passes to an imported function"],
  ["--use-highest-version", "useHighestVersion", "Accept several versions of SPIR-V, and write the highest"],
];

export const command: Command = {
  summary: "Link modules into one, as spirv-link does, and run any passes on it",
  usage: ["link [options] (FILE | FOLDER | PATTERN)..."],
  options: [
    { flag: "-o", value: "FILE", description: "Where the module goes (default: out.spv)" },
    ...SWITCHES.map(([flag, , description]): Option => ({ flag, description })),
    { flag: "--verify-ids", description: "Accepted: the result is always verified" },
    ...optimizingOptions("--Werror", "--validate", "--check", "--keep-unchanged"),
  ],
  async run(args: Arguments, host: Host): Promise<Status> {
    const settings = settingsOf(args, host);
    const output = args.value("-o") ?? "out.spv";
    if (args.files.length === 0) throw new UsageError("name the modules to link");
    const paths: string[] = [];
    for (const argument of args.files) for (const { path } of await findModules(host, argument)) paths.push(path);
    // Builds that call spirv-link may grow a library in place.
    if (host.program !== "spirv-link") requireApart(host, paths, [output]);
    const inputs: NamedBinary[] = [];
    for (const path of paths) inputs.push(await readNamed(host, path, settings, true));
    const switches = Object.fromEntries(SWITCHES.map(([flag, option]): [string, boolean] => [option, args.has(flag)]));
    const { binary, warnings } = about(undefined, () => link(inputs, { ...settings.options, ...switches }));
    // As in spirv-link, only the inputs decide the version.
    const { target } = settings;
    const isNewer = target !== undefined && decodeFlat(binary).version > target.version;
    if (isNewer) warnings.push(`the linked module is of a newer SPIR-V than ${target.name} takes`);
    warn(host, undefined, warnings, settings);
    const untargeted = { ...settings, target: undefined, options: { ...settings.options, targetVersion: undefined } };
    const product = await produce({ input: "the linked module", bytes: binary }, isNewer ? untargeted : settings);
    return report(host, deliver(host, product, output, settings));
  },
};
