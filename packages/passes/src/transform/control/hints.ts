import { type Func, FunctionControl, type Module } from "@spirvana/ir";
import { type ModulePass, modulePass } from "../../runner/pass.js";

/** Takes the `DontInline` hint off every function. */
export const removeDontInline: ModulePass = modulePass("remove-dont-inline", (module: Module): boolean => {
  const hinted = module.functions.filter(hasDontInline);
  hinted.forEach(dropDontInline);
  return hinted.length !== 0;
});

export function hasDontInline({ definition }: Func): boolean {
  return (definition.literal(0) & FunctionControl.DontInline) !== 0;
}

export function dropDontInline({ definition }: Func): void {
  definition.literals = [definition.literal(0) & ~FunctionControl.DontInline];
}
