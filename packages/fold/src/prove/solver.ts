import { init, killThreads } from "z3-solver";

type Api = Awaited<ReturnType<typeof init>>;

type Context = ReturnType<Api["Z3"]["mk_context"]>;

/** Nonlinear arithmetic does much of its work uncounted, so it needs a clock as well, in milliseconds. */
const AS_INTEGERS: Readonly<Record<string, number>> = { "smt.bv.solver": 2, timeout: 5000 };

/** The model maps each declared name to its value as SMT-LIB spells it. */
export type Answer = "unsatisfiable" | "unknown" | ReadonlyMap<string, string>;

/** A context is slow to make, but frees its terms only when it is deleted. */
const CHECKS_PER_CONTEXT: number = 40;

/** One instance of Z3, which answers one question at a time on a thread of its own. */
export class Solver {
  private api: Promise<Api> | null = null;
  private context: Context | null = null;
  private checks: number = 0;

  /**
   * `effort` is in Z3's resource units rather than seconds, so a slow machine gives the same answers. With
   * `asIntegers`, bit vectors are read as bounded integers, which suits division.
   */
  async check(script: string, effort: number, asIntegers: boolean = false): Promise<Answer> {
    this.api ??= init();
    const { Z3 } = await this.api;
    const context = this.currentContext(Z3);
    const solver = asIntegers ? Z3.mk_simple_solver(context) : Z3.mk_solver(context);
    Z3.solver_inc_ref(context, solver);
    const params = Z3.mk_params(context);
    Z3.params_inc_ref(context, params);
    for (const [name, value] of Object.entries({ rlimit: Math.ceil(effort), ...(asIntegers && AS_INTEGERS) })) {
      Z3.params_set_uint(context, params, Z3.mk_string_symbol(context, name), value);
    }
    try {
      Z3.solver_set_params(context, solver, params);
      Z3.solver_from_string(context, solver, script);
      const error = Z3.get_error_code(context);
      if (error !== 0) throw new Error(`Z3 refused a script: ${Z3.get_error_msg(context, error)}`);
      const outcome: number = await Z3.solver_check(context, solver);
      if (outcome <= 0) return outcome < 0 ? "unsatisfiable" : "unknown";
      const model = Z3.model_to_string(context, Z3.solver_get_model(context, solver));
      return new Map([...model.matchAll(/^(\w+) -> (.*)$/gm)].map((line) => [line[1] as string, line[2] as string]));
    } finally {
      Z3.params_dec_ref(context, params);
      Z3.solver_dec_ref(context, solver);
    }
  }

  private currentContext(Z3: Api["Z3"]): Context {
    if (this.context && this.checks++ < CHECKS_PER_CONTEXT) return this.context;
    if (this.context) Z3.del_context(this.context);
    const config = Z3.mk_config();
    this.context = Z3.mk_context(config);
    this.checks = 1;
    Z3.del_config(config);
    return this.context;
  }

  /** Stops Z3's threads, which would otherwise keep the process alive. */
  async close(): Promise<void> {
    if (this.api) await killThreads((await this.api).em);
    this.api = null;
    this.context = null;
  }
}
