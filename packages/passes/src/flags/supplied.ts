import type { Module } from "@spirvana/ir";
import { refuse } from "../transform/refusal.js";
import type { Request } from "./table.js";

/** The transforming flags whose job is done whatever an opaque instruction means. */
const INDIFFERENT: RegExp =
  /^--(strip-|flatten-|canonicalize-|.*spec-const|resolve-binding-|switch-descriptorset|remove-|merge-return|wrap-opkill|workaround-|modify-maximal-|legalize-hlsl|fix-opextinst-|struct-packing)/;

/** Refuses a flag that must understand every instruction, if the module has one that only a supplied grammar knows. */
export function checkUnderstood({ firstSupplied }: Module, requests: readonly Request[]): void {
  if (firstSupplied === null) return;
  for (const { definition } of requests) {
    if (definition.kind !== "transforms" || INDIFFERENT.test(definition.flag)) continue;
    refuse(firstSupplied, `is known only from the supplied grammar, and ${definition.flag} must know what it means`);
  }
}
