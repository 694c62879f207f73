import { type ModulePass, modulePass } from "../../runner/pass.js";
import { dropAliasHintsOfCopies } from "../../shared/alias-hints.js";

/** Renumbers ids from 1, with no gaps. */
export const compactIds: ModulePass = modulePass("compact-ids", (module): boolean => {
  dropAliasHintsOfCopies(module);
  module.compactIds();
  return true;
});
