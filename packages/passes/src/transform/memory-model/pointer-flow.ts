import { type Instruction, innermostElement, isPointerType, type Module, Op } from "@spirvana/ir";

/** The given pointers and images, and every one that can be derived from them, through calls as well. */
export function derivedFrom(module: Module, sources: Iterable<Instruction>): Set<Instruction> {
  const derived = new Set(sources);
  for (const value of derived) {
    for (let use = value.firstUse; use; use = use.next) {
      const { user } = use;
      if (user.op === Op.FunctionCall) {
        const parameter = module.functionOf(user.arg0).parameters[use.index - 1];
        if (parameter) derived.add(parameter);
      } else if (user.op === Op.ReturnValue) {
        for (const call of user.block?.fn.definition.users() ?? []) if (call.type) derived.add(call);
      } else if (user.type && (isImage(user.type) || (isPointerType(user.type) && user.op !== Op.Load))) {
        derived.add(user);
      }
    }
  }
  return derived;
}

function isImage(type: Instruction): boolean {
  const { op } = innermostElement(type);
  return op === Op.TypeImage || op === Op.TypeSampledImage;
}
