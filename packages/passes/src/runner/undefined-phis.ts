import { type Instruction, type Module, Op } from "@spirvana/ir";

export function hasUndefinedPhis(module: Module): boolean {
  const isPhi = ({ op }: Instruction): boolean => op === Op.Phi;
  return module.globals.some((inst: Instruction): boolean => inst.op === Op.Undef && inst.someUser(isPhi));
}
