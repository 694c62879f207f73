import type { FlagDefinition } from "../flags/flag.js";
import type { Pass } from "../runner/pass.js";
import { canonicalizeIds } from "./ids/canonicalize.js";
import { freezeSpecConstants, setSpecDefaults } from "./specialization/defaults.js";
import { foldSpecOps } from "./specialization/fold-spec-ops.js";
import { stripDebug } from "./strip/debug.js";
import { stripNonSemantic } from "./strip/non-semantic.js";

function transforms(flag: string, description: string, ...passes: Pass[]): FlagDefinition {
  return { flag, kind: "transforms", description, passes: (): Pass[] => passes };
}

function takes(flag: string, value: string, description: string, pass: (value: string) => Pass): FlagDefinition {
  return { flag, kind: "transforms", description, value, passes: (given: string): Pass[] => [pass(given)] };
}

/** The flags that change a module on purpose, and those of that sort that are refused. */
export const TRANSFORMING_FLAGS: readonly FlagDefinition[] = [
  transforms("--strip-debug", "Remove names, sources, lines and debug information", stripDebug),
  transforms("--strip-nonsemantic", "Remove non-semantic instructions and HLSL reflection", stripNonSemantic),
  transforms("--strip-reflect", "The same as --strip-nonsemantic", stripNonSemantic),
  transforms("--flatten-decorations", "Replace decoration groups by plain decorations, as every run does"),
  transforms("--canonicalize-ids", "Number ids by content, so that modules compress better together", canonicalizeIds),

  takes(
    "--set-spec-const-default-value",
    '"ID:VALUE ..."',
    "Set the defaults of specialization constants",
    setSpecDefaults,
  ),
  transforms("--freeze-spec-const", "Fix every specialization constant at its default", freezeSpecConstants),
  transforms(
    "--fold-spec-const-op-composite",
    "Compute specialization constants that have fixed operands",
    foldSpecOps,
  ),
];
