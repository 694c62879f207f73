import { type Op, opName } from "@spirvana/ir";
import type { Collective, Step } from "../machine/invocation.js";
import type { Handler, Site } from "../machine/site.js";
import { attempt, Fault, unsupported } from "../values/fault.js";
import { accessHandlers } from "./accesses.js";
import { atomicHandlers } from "./atomics.js";
import { collectiveHandlers } from "./collectives.js";
import { imageHandlers } from "./images.js";
import { libraryHandlers } from "./library.js";
import { handlerOnMatrices, matrixHandlers } from "./matrices.js";
import { pointerHandlers } from "./pointers.js";
import { pure, valueHandlers } from "./pure.js";
import { derivativeHandlers, implicitLodHandlers } from "./quads.js";
import { rayHandlers } from "./rays.js";
import { stageHandlers } from "./stages.js";

let collectives: ReadonlyMap<Op, Handler> | undefined;
let handlers: ReadonlyMap<Op, Handler> | undefined;

/** Whether an instruction has no meaning without the other invocations. */
export function isCollective(op: Op): boolean {
  collectives ??= new Map([...collectiveHandlers(), ...derivativeHandlers(), ...matrixHandlers()]);
  return collectives.has(op);
}

/** Prepares an instruction. One that cannot be carried out fails only if a run reaches it. */
export function prepareInstruction(site: Site): Step | Collective | null {
  handlers ??= new Map([
    ...valueHandlers(),
    ...accessHandlers(),
    ...pointerHandlers(),
    ...atomicHandlers(),
    ...imageHandlers(),
    ...rayHandlers(),
    ...stageHandlers(),
    ...libraryHandlers(),
    ...collectiveHandlers(),
    ...derivativeHandlers(),
    ...implicitLodHandlers(),
    ...matrixHandlers(),
  ]);
  const handler = handlerOnMatrices(site) ?? handlers.get(site.op);
  const prepared = attempt(() =>
    handler ? handler(site) : (pure(site) ?? unsupported(`${opName(site.op)} is not supported`)),
  );
  if (!(prepared instanceof Fault)) return prepared;
  return () => {
    throw prepared;
  };
}
