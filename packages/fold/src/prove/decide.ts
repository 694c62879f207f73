// Decides one claim, by the strongest means that can.
import type { Bits } from "@spirvana/numeric";
import type { Scalar } from "../evaluate/index.js";
import { floatOf, Kind, type Sort } from "../language/terms.js";
import { type Claim, closure, type Expr, variablesOf } from "./formula.js";
import { claimOfLemma, type Lemma, lemmas, usesOf } from "./lemmas.js";
import { type Assignment, evaluator, exhaust, inputBits, sample } from "./program.js";
import { scriptFor } from "./smt.js";
import { scriptOverNumbers } from "./smt-numbers.js";
import type { Solver } from "./solver.js";

/**
 * How a rule fared at some types. It held on every input (`"exhaustive"`), by Z3 on the bits (`"z3"`), or by Z3 as the
 * identity of real numbers that a `fastMath` rule is (`"reals"`); or it held only on edge and random values
 * (`"sampled"`); or it is `"refuted"`; or nothing could be shown (`"unchecked"`).
 */
export type Verdict = "exhaustive" | "z3" | "reals" | "sampled" | "refuted" | "unchecked";

const MOST_EXHAUSTIVE_BITS: number = 24;
const FIRST_SAMPLES: number = 500;
const LAST_SAMPLES: number = 50_000;
const WIDER_SAMPLES: number = 2000;
/** A lemma is worth more work than a rule, since many rules rest on it. */
const LEMMA_EFFORT: number = 10;

export interface Outcome {
  readonly verdict: Verdict;
  /** Whether some input was seen to meet the assumption. */
  readonly applied: boolean;
  readonly counterexample?: string;
}

function refuted(assignment: Assignment): Outcome {
  const parts = [...assignment].flatMap(([{ name, sort }, value]): string[] => {
    if (sort.kind === Kind.Bool)
      return name.includes(" ") || name.startsWith("Denorm") ? (value ? [name] : []) : [`${name} = ${value}`];
    const hex = `${name} = 0x${(value as Bits).toString(16)}`;
    if (sort.kind !== Kind.Float) return [hex];
    const number = floatOf(sort).toNumber(value as Bits);
    return [`${hex} (${Object.is(number, -0) ? "-0" : number})`];
  });
  return { verdict: "refuted", applied: true, counterexample: parts.join(", ") || "any input" };
}

/** Runs the solver's counterexample, so that a fault in the encoding cannot pass for a fault in the rule. */
function confirm(claim: Claim, model: ReadonlyMap<string, string>): Outcome {
  const variables = variablesOf(claim);
  const values = variables.map(({ id, sort }: Expr): Scalar => {
    const text = model.get(`x${id}`);
    if (sort.kind === Kind.Bool) return text === "true";
    const bits = BigInt(text?.replace("#", "0") ?? 0);
    return sort.width > 32 ? bits : Number(bits);
  });
  const outcome = refuted(new Map(variables.map((variable: Expr, i: number) => [variable, values[i] as Scalar])));
  const [assumed, holds] = evaluator(variables, [claim.assumption, claim.goal])(values);
  if (!assumed || holds) throw new Error(`Z3 and the evaluator disagree on ${outcome.counterexample}`);
  return outcome;
}

/** Whether a claim divides integers and does nothing to their bits. */
function onlyDivides({ goal }: Claim): boolean {
  const names = closure([goal]).flatMap(({ op }: Expr): string[] => (typeof op === "string" ? [] : [op.name]));
  return (
    names.some((name) => /^[us](div|mod|rem)$/.test(name)) &&
    !names.some((name) => /^(and|x?or|shl|[al]shr|f.*)$/.test(name))
  );
}

function sampled(claim: Claim, count: number): Outcome {
  const { counterexample, applied } = sample(claim, count);
  return counterexample ? refuted(counterexample) : { verdict: applied ? "sampled" : "unchecked", applied };
}

/** For a claim that was sampled in full with fewer lanes. Each lane of a sample is a trial, and a product has 27 sizes. */
export function sampleWider(claim: Claim): Outcome {
  return sampled(claim, WIDER_SAMPLES);
}

/** Whether each lemma holds, by its name and width. Deciders may share one. */
export type LemmaCache = Map<string, Promise<boolean>>;

export class Decider {
  private readonly solver: Solver;
  private readonly effort: number;
  private readonly proved: LemmaCache;

  constructor(solver: Solver, effort: number, proved: LemmaCache) {
    this.solver = solver;
    this.effort = effort;
    this.proved = proved;
  }

  async overReals(claim: Claim): Promise<Outcome> {
    const answer = await this.solver.check(scriptFor(claim, "reals").text, this.effort);
    const { applied } = sample({ ...claim, goal: claim.assumption }, LAST_SAMPLES / 10);
    if (typeof answer === "string") return { verdict: answer === "unknown" ? "unchecked" : "reals", applied };
    const numbers = variablesOf(claim).filter(({ sort }: Expr): boolean => sort.kind === Kind.Float);
    const values = numbers.map(({ id, name }: Expr): string => `${name} = ${answer.get(`x${id}`) ?? 0}`);
    return { verdict: "refuted", applied, counterexample: values.join(", ") };
  }

  /** Without `isHopeful`, the solver gets only the outline. */
  async overBits(claim: Claim, isHopeful: boolean): Promise<Outcome> {
    const isSmall = inputBits(claim) <= MOST_EXHAUSTIVE_BITS;
    const trial = isSmall ? exhaust(claim) : sample(claim, FIRST_SAMPLES);
    if (trial.counterexample) return refuted(trial.counterexample);
    const { applied } = trial;
    if (isSmall) return { verdict: "exhaustive", applied };

    const hasOutline = scriptFor(claim, "outline").text !== scriptFor(claim, "bits").text;
    if (hasOutline && (await this.holdsInOutline(claim))) return { verdict: "z3", applied };
    return this.inFull(claim, isHopeful, applied);
  }

  /** The same for a claim about the sizes of results, which no outline could show. */
  async overSizes(claim: Claim, isHopeful: boolean): Promise<Outcome> {
    const { counterexample, applied } = sample(claim, FIRST_SAMPLES);
    if (counterexample) return refuted(counterexample);
    const script = isHopeful ? scriptOverNumbers(claim) : null;
    if (script !== null && (await this.solver.check(script, this.effort, script.includes("*"))) === "unsatisfiable") {
      return { verdict: "z3", applied };
    }
    return this.inFull(claim, isHopeful, applied);
  }

  private async inFull(claim: Claim, isHopeful: boolean, applied: boolean): Promise<Outcome> {
    const whole = scriptFor(claim, "bits");
    if (
      isHopeful &&
      onlyDivides(claim) &&
      (await this.solver.check(whole.text, this.effort / 10, true)) === "unsatisfiable"
    ) {
      return { verdict: "z3", applied };
    }
    const answer = isHopeful ? await this.solver.check(whole.text, this.effort) : "unknown";
    if (answer === "unsatisfiable") return { verdict: "z3", applied };
    if (answer !== "unknown" && !whole.isPartial) return confirm(claim, answer);

    return sampled(claim, LAST_SAMPLES);
  }

  private async holdsInOutline(claim: Claim): Promise<boolean> {
    const { formula, assumption, goal } = claim;
    const holdsGiven = async (known: readonly Expr[]): Promise<boolean> => {
      const { text } = scriptFor({ formula, assumption: formula.and(assumption, ...known), goal }, "outline");
      return (await this.solver.check(text, this.effort)) === "unsatisfiable";
    };
    if (await holdsGiven([])) return true;
    const floats = new Set(
      closure([goal]).flatMap(({ sort }: Expr): Sort[] => (sort.kind === Kind.Float ? [sort] : [])),
    );
    // Symmetries bring in new applications, which slow the solver, so the two kinds are offered apart.
    for (const isSymmetry of [false, true]) {
      const known: Expr[] = [];
      for (const lemma of lemmas()) {
        const uses = lemma.isSymmetry === isSymmetry ? usesOf(lemma, claim) : [];
        let holds = uses.length !== 0;
        for (const sort of floats) holds &&= await this.lemmaHolds(lemma, sort);
        if (holds) known.push(...uses);
      }
      if (known.length !== 0 && (await holdsGiven(known))) return true;
    }
    return false;
  }

  private lemmaHolds(lemma: Lemma, sort: Sort): Promise<boolean> {
    const key = `${lemma.about.operator.name} ${lemma.name} at ${sort.width} bits`;
    const prove = async (): Promise<boolean> => {
      const claim = claimOfLemma(lemma, sort);
      if (sample(claim, LAST_SAMPLES).counterexample) throw new Error(`the lemma "${key}" is false`);
      if (lemma.isSymmetry) return true;
      return (await this.solver.check(scriptFor(claim, "bits").text, this.effort * LEMMA_EFFORT)) === "unsatisfiable";
    };
    const holds = this.proved.get(key) ?? prove();
    this.proved.set(key, holds);
    return holds;
  }
}
