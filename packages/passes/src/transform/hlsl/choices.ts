import { bodyOf, type Func, type Instruction, type Module, type Use } from "@spirvana/ir";
import { type FunctionPass, functionPass } from "../../runner/pass.js";
import { makeGradientsExplicit, takesDerivatives } from "../images/gradients.js";
import { branchAroundUses, canBranchAround, type Fork } from "../resources/branch-around.js";
import { isAlike } from "./merged-handles.js";
import { choosesAlike } from "./uniformity.js";
import { isHandleMerge, mirror, sourcesOf, type Web, webOf } from "./webs.js";

/**
 * Repeats each use of a resource that is chosen at run time in a switch, with a case for each kind that it can be.
 *
 * A web of numbers beside the web of resources says which kind was chosen, and each case takes its resource from a web
 * that only that kind enters, which `sinkMergedHandles` can remove. Where neighbouring pixels may take different cases,
 * a sample's derivatives are taken before the switch.
 */
export const branchOnChoices: FunctionPass = functionPass("branch-on-choices", (fn: Func): boolean => {
  const { module } = fn;
  const forks = new Map<Instruction, Fork | null>();
  const splitsQuads = new Set<Instruction>();
  // The last first, since its web holds those that feed it.
  for (const start of bodyOf(fn).reverse()) {
    if (forks.has(start) || !isHandleMerge(module, start)) continue;
    const web = webOf(start);
    const isQuadUniform = choosesAlike(web, "quad");
    for (const [merge, fork] of forksOf(module, web)) {
      if (!forks.has(merge)) forks.set(merge, fork);
      if (!isQuadUniform) splitsQuads.add(merge);
    }
  }
  if (![...forks.values()].some(Boolean)) return false;
  return branchAroundUses(fn, (user: Instruction, steps: readonly Instruction[]): Fork | null => {
    const merge = [...steps, user].flatMap((step): Instruction[] => step.args()).find((value) => forks.get(value));
    if (!merge || !canBranchAround(user)) return null;
    if (splitsQuads.has(merge) && takesDerivatives(user) && !makeGradientsExplicit(module, user)) return null;
    return forks.get(merge) as Fork;
  });
});

/** Sources that one instruction could stand for go together, unless that is all of them and has failed already. */
function kindsOf(web: Web): Instruction[][] {
  const sources = sourcesOf(web);
  const kinds: Instruction[][] = [];
  for (const source of sources) {
    const kind = kinds.find(([first]): boolean => isAlike(source, first as Instruction));
    if (kind) kind.push(source);
    else kinds.push([source]);
  }
  return kinds.length === 1 ? sources.map((source): Instruction[] => [source]) : kinds;
}

/** For each merge of a web, the fork on the kinds that reach it, or null if that is just one. */
function forksOf(module: Module, web: Web): [Instruction, Fork | null][] {
  const kinds = kindsOf(web);
  const reaches = kinds.map((kind: Instruction[]): Web => reachedFrom(kind, web));
  const uint = module.types.int(32, false);
  const numbers = new Map(
    kinds.flatMap((kind, number) => kind.map((source): [Instruction, number] => [source, number])),
  );

  // The new webs are made when a use first needs them, so a choice that cannot be branched on changes nothing.
  let selectors: Map<Instruction, Instruction> | undefined;
  const twins: Map<Instruction, Instruction>[] = [];
  const twinOf = (merge: Instruction, kind: number): Instruction | undefined => {
    twins[kind] ??= mirror(module, reaches[kind] as Web, merge.valueType, (source): Instruction | undefined =>
      numbers.get(source) === kind ? source : undefined,
    );
    return twins[kind].get(merge);
  };
  return [...web].map((merge: Instruction): [Instruction, Fork | null] => {
    const fork = {
      get selector(): Instruction {
        selectors ??= mirror(module, web, uint, (source) => module.constants.scalar(uint, numbers.get(source) ?? 0));
        return selectors.get(merge) as Instruction;
      },
      cases: [...reaches.keys()].filter((kind: number): boolean => !!reaches[kind]?.has(merge)),
      operandIn: (kind: number, { value }: Use): Instruction | undefined =>
        value === merge ? twinOf(merge, kind) : undefined,
    };
    return [merge, fork.cases.length > 1 ? fork : null];
  });
}

function reachedFrom(sources: readonly Instruction[], web: Web): Web {
  const reached = new Set(sources);
  for (const value of reached) for (const user of value.users()) if (web.has(user)) reached.add(user);
  for (const source of sources) reached.delete(source);
  return reached;
}
