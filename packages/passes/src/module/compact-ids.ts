import { type ModulePass, modulePass } from "../runner/pass.js";

/** Renumbers ids from 1, with no gaps. */
export const compactIds: ModulePass = modulePass("compact-ids", (module): boolean => {
  module.compactIds();
  return true;
});
