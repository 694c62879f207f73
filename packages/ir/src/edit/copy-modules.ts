import { Op } from "../grammar/generated/enums.js";
import { withGrammar } from "../grammar/grammar.js";
import type { Func } from "../module/function.js";
import { Module } from "../module/module.js";
import { BodyCopier } from "./body-copier.js";
import { Copier } from "./copier.js";

/**
 * A new module that holds a copy of each of these, under the first one's header. Each one's ids follow those of the one
 * before. Nothing is merged, so it is not valid until the types that repeat are.
 */
export function joinModules(sources: readonly [Module, ...Module[]]): Module {
  const joined = emptyLike(sources[0]);
  const copiers = sources.map((source): [Module, Copier] => [source, new Copier(source, joined)]);
  for (const [source, copier] of copiers) {
    copier.copyDeclarations();
    for (const fn of source.functions) if (!fn.hasBody) copier.declare(fn);
  }
  for (const [source, copier] of copiers) {
    for (const fn of source.functions) if (fn.hasBody) new BodyCopier(copier, fn, copier.declare(fn)).copyAll();
  }
  return joined;
}

/**
 * A copy of a module without the code that some constants rule out, in time that depends only on what is left.
 *
 * `fixConstants` is given the copy while its functions are still stubs. It may change or replace constants, but must
 * neither remove other globals nor renumber any.
 */
export function copyLiveCode(source: Module, fixConstants: (copy: Module) => void): Module {
  const copy = emptyLike(source);
  copy.uses.reserve(source.uses.entries.length >> 1);
  const copier = new Copier(source, copy, true);
  copier.copyDeclarations();
  const pairs = source.functions.map((fn): [Func, Func] => [fn, copier.declare(fn)]);
  const defined = pairs.filter(([original]): boolean => original.hasBody);
  for (const [, fn] of defined) fn.addBlock().insert(copy.create(Op.Unreachable, null), null);
  fixConstants(copy);
  for (const [original, fn] of defined) {
    fn.entry.remove();
    fn.arrange([]);
    new BodyCopier(copier, original, fn).copyLive();
  }
  return copy;
}

function emptyLike({ grammar, version, generator, maxIdBound, addressingModel, memoryModel }: Module): Module {
  const empty = withGrammar(grammar, (): Module => new Module());
  return Object.assign(empty, { version, generator, maxIdBound, addressingModel, memoryModel });
}
