import { bodyOf, builderBefore, ExecutionModel, type Func, type Instruction, type Module, Op } from "@spirvana/ir";
import { type ModulePass, modulePass } from "../../runner/pass.js";

/**
 * An HLSL front end puts an interlock around each access to a rasterizer-ordered view, but an invocation must begin
 * and end just one. This joins them into one that covers them all and lies outside any branch or loop.
 */
export const joinInterlocks: ModulePass = modulePass("join-interlocks", (module: Module): boolean => {
  const fragments = module.entryPoints.filter(({ model }): boolean => model === ExecutionModel.Fragment);
  return fragments.map((entry): boolean => join(module.functionOf(entry.function))).includes(true);
});

function isInterlock({ op }: Instruction): boolean {
  return op === Op.BeginInvocationInterlockEXT || op === Op.EndInvocationInterlockEXT;
}

function join(fn: Func): boolean {
  if (!bodyOf(fn).some(isInterlock)) return false;
  const { constructs } = fn;
  const steps = fn.order.flatMap((block): Instruction[] => block.instructions());
  const runsOnce = ({ block, op }: Instruction): boolean =>
    !!block && constructs.around(block).depth === 0 && !block.continueTarget && op !== Op.Phi;
  const marks = steps.filter(isInterlock);
  if (marks.length === 0 || (marks.length === 2 && marks.every(runsOnce))) return false;

  const begin = steps
    .slice(0, steps.indexOf(marks[0] as Instruction) + 1)
    .filter(runsOnce)
    .at(-1) as Instruction;
  const end = steps.slice(steps.indexOf(marks.at(-1) as Instruction) + 1).find(runsOnce);
  const inside = steps.slice(steps.indexOf(begin), end && steps.indexOf(end));
  builderBefore(begin).emit(Op.BeginInvocationInterlockEXT);
  for (const exit of inside.filter(({ op }: Instruction): boolean => op === Op.Return).concat(end ?? [])) {
    builderBefore(exit).emit(Op.EndInvocationInterlockEXT);
  }
  for (const mark of marks) mark.remove();
  return true;
}
