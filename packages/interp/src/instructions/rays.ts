// Ray tracing. There is no scene: what a ray finds is the world's answer to the ray.
import { POISON } from "@spirvana/fold";
import { Decoration, decorationOf, type Instruction, isOp, Op, OpClass, StorageClass, storageOf } from "@spirvana/ir";
import { allOpcodes } from "@spirvana/ir/internal";
import { mix, toFraction } from "@spirvana/numeric/internal";
import type { Invocation, Step } from "../machine/invocation.js";
import { each, type Handlers, type Site } from "../machine/site.js";
import { memoriesIn } from "../machine/variables.js";
import type { Layout } from "../memory/layout.js";
import { Pointer } from "../memory/pointer.js";
import { type Datum, Handle, hasPoison, lanesOf, RayQuery } from "../values/datum.js";
import { undefinedBehavior } from "../values/fault.js";
import { HANDLE, U32 } from "../values/scalar-type.js";
import { dereference } from "./accesses.js";
import { answerAt, phaseOf, recordCall, snapshot } from "./stages.js";
import { answer } from "./world.js";

/** NVIDIA's instructions name a payload by its location. */
function payloadOf(site: Site, invocation: Invocation, operand: Datum | undefined): Pointer {
  if (operand instanceof Pointer) return operand;
  const storage = site.op === Op.ExecuteCallableNV ? StorageClass.CallableDataKHR : StorageClass.RayPayloadKHR;
  const incoming =
    storage === StorageClass.RayPayloadKHR ? StorageClass.IncomingRayPayloadKHR : StorageClass.IncomingCallableDataKHR;
  const variable = site.program.library.variables.find(
    (inst: Instruction): boolean =>
      [storage, incoming].includes(storageOf(inst)) && decorationOf(inst, Decoration.Location)?.literals[0] === operand,
  );
  return variable ? (invocation.global(variable) as Pointer) : undefinedBehavior("no payload has that location");
}

/** Other shaders get the payload, and overwrite it. */
function invoke(site: Site): Step {
  const phase = phaseOf(site);
  return site.does((values, invocation) => {
    const { memory } = payloadOf(site, invocation, values.pop());
    const layout = memory.layout as Layout;
    recordCall(site, invocation, values, [snapshot(invocation, memory, "payload")]);
    const reply = answer(invocation.execution.stimulus.worldSeed, site.op, phase(values, invocation), layout);
    invocation.storage.store(memory, 0, layout, reply);
  });
}

function reportIntersection(site: Site): Step {
  const phase = phaseOf(site);
  return site.computes((values, invocation) => {
    const attributes = memoriesIn(invocation, StorageClass.HitAttributeKHR).map((memory) =>
      snapshot(invocation, memory),
    );
    recordCall(site, invocation, values, attributes);
    return answerAt(site, invocation, phase(values, invocation));
  });
}

function queryAt(value: Datum | undefined): RayQuery {
  const { memory, offset } = dereference(value);
  const query = memory.read(offset, HANDLE);
  return query instanceof RayQuery ? query : undefinedBehavior("a ray query is used before it is initialized");
}

function setQuery(value: Datum | undefined, query: RayQuery): void {
  const { memory, offset } = dereference(value);
  memory.write(offset, HANDLE, query);
}

function initialize(site: Site): Step {
  const phase = phaseOf(site);
  return site.does((values, invocation) => {
    const candidates = mix(invocation.execution.stimulus.worldSeed, site.op) % 3;
    setQuery(values[0], new RayQuery(phase(values, invocation), candidates, values));
  });
}

/** Each thing that is done to a query changes all that it answers later. */
function advance(site: Site): Step {
  const phase = phaseOf(site);
  const usesOne =
    site.op === Op.RayQueryProceedKHR ? 1 : site.op === Op.RayQueryTerminateKHR ? Number.POSITIVE_INFINITY : 0;
  return (registers, invocation) => {
    const values = site.values(registers);
    const query = queryAt(values[0]);
    const moved = query.phase + phase(values, invocation) + toFraction(mix(site.op, 0));
    setQuery(values[0], new RayQuery(moved, Math.max(0, query.candidates - usesOne), query.ray));
    if (site.inst.type) registers[site.out] = query.candidates > 0;
  };
}

function get(site: Site): Step {
  const phase = phaseOf(site);
  return site.computes((values, invocation) =>
    answerAt(site, invocation, queryAt(values[0]).phase + phase(values, invocation)),
  );
}

/** A candidate is of one of two kinds, and a committed intersection of one of three. */
function intersectionType(site: Site): Step {
  return site.computes(([query, committed], invocation) => {
    const level = answerAt(site, invocation, queryAt(query).phase);
    return level === POISON ? level : U32.bits.fromNumber(Number(level) % (committed ? 3 : 2));
  });
}

function initialOperand(index: number): (site: Site) => Step {
  return (site) => site.computes(([query]) => queryAt(query).ray[index] as Datum);
}

export function rayHandlers(): Handlers {
  const getters = allOpcodes().filter((op: Op): boolean => isOp(op, OpClass.RayQueryGetter));
  return [
    ...each([Op.TraceRayKHR, Op.TraceNV, Op.TraceMotionNV, Op.TraceRayMotionNV], invoke),
    ...each([Op.ExecuteCallableKHR, Op.ExecuteCallableNV], invoke),
    [Op.ReportIntersectionKHR, reportIntersection],
    [Op.RayQueryInitializeKHR, initialize],
    ...each(
      [
        Op.RayQueryProceedKHR,
        Op.RayQueryTerminateKHR,
        Op.RayQueryConfirmIntersectionKHR,
        Op.RayQueryGenerateIntersectionKHR,
      ],
      advance,
    ),
    ...each(getters, get),
    [Op.RayQueryGetIntersectionTypeKHR, intersectionType],
    [Op.RayQueryGetRayFlagsKHR, initialOperand(2)],
    [Op.RayQueryGetWorldRayOriginKHR, initialOperand(4)],
    [Op.RayQueryGetRayTMinKHR, initialOperand(5)],
    [Op.RayQueryGetWorldRayDirectionKHR, initialOperand(6)],
    [
      Op.ConvertUToAccelerationStructureKHR,
      (site) =>
        site.computes(([address]) =>
          hasPoison(address as Datum) ? POISON : new Handle(`address ${lanesOf(address).join(" ")}`),
        ),
    ],
  ];
}
