import { parseFlag } from "./table.js";

/** Flags in a row that all keep a module's meaning, or all change it on purpose. */
export interface FlagStage {
  readonly flags: string[];
  readonly keepsMeaning: boolean;
}

/** Splits flags into the longest such stages. One that keeps meaning can be checked against the module it starts from. */
export function stagesOf(flags: readonly string[]): FlagStage[] {
  const stages: FlagStage[] = [];
  for (const flag of flags) {
    const keepsMeaning = parseFlag(flag).definition.kind !== "transforms";
    const last = stages.at(-1);
    if (last?.keepsMeaning === keepsMeaning) last.flags.push(flag);
    else stages.push({ flags: [flag], keepsMeaning });
  }
  return stages;
}
