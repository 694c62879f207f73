// What a stage hands to the pipeline: discards, vertices, meshes and printed text.

import { type Lane, POISON } from "@spirvana/fold";
import { Decoration, decorationOf, type Instruction, isPointerType, Op, opName, StorageClass } from "@spirvana/ir";
import { wordsToString } from "@spirvana/ir/internal";
import { hashText } from "@spirvana/numeric/internal";
import type { EventValue, Invocation, Registers, Step } from "../machine/invocation.js";
import { each, type Handlers, type Site } from "../machine/site.js";
import { memoriesIn } from "../machine/variables.js";
import type { Layout } from "../memory/layout.js";
import type { Memory } from "../memory/memory.js";
import { Pointer } from "../memory/pointer.js";
import { type Datum, fromNumber, Handle, lanesOf, mapLanes, toNumber } from "../values/datum.js";
import { unsupported } from "../values/fault.js";
import { laneTypeOf, type ScalarType, U8 } from "../values/scalar-type.js";
import { dereference, load } from "./accesses.js";
import { answer, weigh } from "./world.js";

const LONGEST_TEXT: number = 1024;

function laneTypesOf(site: Site): (ScalarType | null)[] {
  return site.operands.map(({ type }: Instruction): ScalarType | null => type && laneTypeOf(type));
}

/** The phase of a request that is made of all of an instruction's operands. Pointers count for nothing. */
export function phaseOf(site: Site): (values: readonly Datum[], invocation: Invocation) => number {
  const types = laneTypesOf(site);
  return (values, { execution: { stimulus } }) =>
    values.reduce((sum: number, value, i) => sum + weigh(stimulus.worldSeed, i, types[i] ?? null, value), 0);
}

/** The world's answer to a request, as a value of the site's type. */
export function answerAt(site: Site, invocation: Invocation, phase: number, topic: number = site.op): Datum {
  return answer(invocation.execution.stimulus.worldSeed, topic, phase, invocation.layoutOf(site.inst.valueType));
}

export function snapshot({ storage }: Invocation, memory: Memory, key: string = memory.key): EventValue {
  const layout = memory.layout as Layout;
  return { key, name: memory.name, type: layout.type, value: storage.load(memory, 0, layout) };
}

/** Records an instruction: its handles in the event's name, and its numbers as the event's values. */
export function recordCall(
  site: Site,
  invocation: Invocation,
  values: readonly Datum[],
  more: readonly EventValue[] = [],
  name: string = opName(site.op).replace(/^Op/, ""),
): void {
  const operands = site.operands.flatMap(({ type }: Instruction, i: number): EventValue[] =>
    type && laneTypeOf(type) && i < values.length ? [{ key: `operand ${i}`, type, value: values[i] as Datum }] : [],
  );
  const handles = values
    .filter((value) => value instanceof Handle)
    .map(({ key }: Handle): string => JSON.stringify(key));
  invocation.record([name, ...handles].join(" "), [...operands, ...more]);
}

function recorded(site: Site): Step {
  return site.does((values, invocation) => recordCall(site, invocation, values));
}

function discard(invocation: Invocation): void {
  if (!invocation.isHelper) invocation.record("discard");
  invocation.isHelper = true;
}

function emitVertex(site: Site): Step {
  return site.does((values, invocation) => {
    const outputs = memoriesIn(invocation, StorageClass.Output);
    recordCall(
      site,
      invocation,
      values,
      outputs.map((memory: Memory): EventValue => snapshot(invocation, memory)),
    );
    for (const memory of outputs) memory.forEachWritten((slot, type) => memory.write(slot, type, POISON));
  });
}

function textAt({ memory, offset }: Pointer): Handle {
  const codes: number[] = [];
  for (let code = memory.read(offset, U8); typeof code === "number" && code !== 0 && codes.length < LONGEST_TEXT; ) {
    code = memory.read(offset + codes.push(code), U8);
  }
  return new Handle(String.fromCharCode(...codes));
}

function printf(site: Site): Step {
  const isText = site.inst
    .args()
    .map(
      ({ valueType }: Instruction) => isPointerType(valueType) && valueType.literal(0) === StorageClass.UniformConstant,
    );
  return site.computes((values, invocation) => {
    recordCall(
      site,
      invocation,
      values.map((value, i) => (isText[i] && value instanceof Pointer ? textAt(value) : value)),
    );
    return site.laneType().bits.zero;
  });
}

/** A function that another module defines belongs to the world, unless it could reach into memory. */
export function callImport(site: Site): Step {
  const name = wordsToString(decorationOf(site.inst.arg0, Decoration.LinkageAttributes)?.literals ?? [0]);
  if (site.operands.some(({ valueType }: Instruction): boolean => isPointerType(valueType))) {
    return () => unsupported(`it passes a pointer to ${JSON.stringify(name)}, which another module defines`);
  }
  const phase = phaseOf(site);
  return site.computes((values, invocation) => {
    recordCall(site, invocation, values, [], `call of ${JSON.stringify(name)}`);
    return answerAt(site, invocation, phase(values, invocation), hashText(0, name));
  });
}

/** The exit for a terminator that ends the invocation, or null if it is none that we know. */
export function endInvocation(site: Site): ((registers: Registers, invocation: Invocation) => null) | null {
  const isDiscard = site.op === Op.Kill || site.op === Op.TerminateInvocation;
  if (!isDiscard && ![Op.IgnoreIntersectionKHR, Op.TerminateRayKHR, Op.EmitMeshTasksEXT].includes(site.op)) return null;
  return (registers, invocation) => {
    if (isDiscard) discard(invocation);
    else recordCall(site, invocation, site.values(registers));
    return null;
  };
}

/** An input as it is elsewhere in the pixel: its value, shifted a little by the world. */
function interpolate(site: Site): Step {
  if (!isPointerType(site.argType(0))) unsupported("an interpolant that is no pointer must be legalized first");
  const [phase, type] = [phaseOf(site), site.laneType()];
  return site.computes((values, invocation) => {
    const centre = load(invocation, dereference(values[0]), site.inst.valueType);
    const shifts = lanesOf(answerAt(site, invocation, phase(values, invocation)));
    let index = 0;
    return mapLanes(centre, (lane: Lane): Lane => {
      const shift = shifts[index++] as Lane;
      return lane === POISON || shift === POISON
        ? POISON
        : fromNumber(type, toNumber(type, lane) + toNumber(type, shift) / 16);
    });
  });
}

function unknownSet({ inst }: Site): null {
  const set = wordsToString(inst.arg0.literals);
  return set.startsWith("NonSemantic.") ? null : unsupported(`the instruction set ${JSON.stringify(set)} is unknown`);
}

export function stageHandlers(): Handlers {
  return [
    [Op.DemoteToHelperInvocation, () => (_, invocation) => discard(invocation)],
    ...each([Op.EmitVertex, Op.EmitStreamVertex], emitVertex),
    ...each(
      [
        Op.EndPrimitive,
        Op.EndStreamPrimitive,
        Op.SetMeshOutputsEXT,
        Op.WritePackedPrimitiveIndices4x8NV,
        Op.BeginInvocationInterlockEXT,
        Op.EndInvocationInterlockEXT,
        Op.IgnoreIntersectionNV,
        Op.TerminateRayNV,
        Op.DebugPrintf,
      ],
      recorded,
    ),
    [Op.ClPrintf, printf],
    ...each(
      [Op.GlslInterpolateAtCentroid, Op.GlslInterpolateAtSample, Op.GlslInterpolateAtOffset, Op.InterpolateAtVertexAMD],
      interpolate,
    ),
    ...each([Op.ExtInst, Op.ExtInstWithForwardRefsKHR], unknownSet),
    // A clock that stands still shows the same time however the code around it moves.
    ...each([Op.ReadClockKHR, Op.TimeAMD], (site) => site.computes((_, invocation) => answerAt(site, invocation, 0))),
  ];
}
