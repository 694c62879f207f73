import { type Func, FunctionControl, type Module } from "@spirvana/ir";
import { type ModulePass, modulePass } from "../../runner/pass.js";

/** Takes the `DontInline` hint off every function. */
export const removeDontInline: ModulePass = modulePass("remove-dont-inline", (module: Module): boolean => {
  const hinted = module.functions.filter(
    (fn: Func): boolean => !!(fn.definition.literal(0) & FunctionControl.DontInline),
  );
  for (const { definition } of hinted) definition.literals = [definition.literal(0) & ~FunctionControl.DontInline];
  return hinted.length !== 0;
});
