import { Capability, constantIndex, type Instruction, isArrayType, Op, partCount, StorageClass } from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";
import { heldBy } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import type { Validation } from "../../model/validation.js";

const TENSOR: is.Shape = is.declaredBy(Op.TypeTensorARM);
const GRAPH: is.Shape = is.declaredBy(Op.TypeGraphARM);

/** The parts of a graph's definition, in their order. */
enum Part {
  Outside,
  Inputs,
  Body,
  Outputs,
}

/** Arm's graphs, which follow a module's functions. */
export function checkGraphs(v: Validation): void {
  if (!v.has(Capability.GraphARM)) return;
  const { globals, trailer } = v.module;
  const numbers = new Set<number>();
  for (const inst of globals) {
    if (inst.op === Op.TypeGraphARM) checkType(inst, v);
    if (inst.op !== Op.GraphConstantARM) continue;
    v.expect(inst, inst, TENSOR);
    if (numbers.has(inst.literal(0))) v.report(inst, "graph-repeat", { what: `the constant ${inst.literal(0)}` });
    numbers.add(inst.literal(0));
  }
  if (!trailer.some(({ op }): boolean => op === Op.GraphEntryPointARM)) v.report(null, "graph-entry-point");
  checkDefinitions(v);
}

function checkType(type: Instruction, v: Validation): void {
  if (type.argCount <= type.literal(0)) v.report(type, "graph-outputs");
  for (const port of type.args()) v.expectType(type, isArrayType(port) ? innermostElement(port) : port, TENSOR);
}

function checkDefinitions(v: Validation): void {
  let part = Part.Outside;
  let type: Instruction | null = null;
  let taken = new Set<string>();
  for (const inst of v.module.trailer) {
    const [least, most, next]: readonly [Part, Part, Part] = placeOf(inst.op) ?? [part, part, part];
    if (part < least || part > most) v.report(inst, "graph-order");
    part = next;
    if (inst.op === Op.GraphEntryPointARM) checkEntryPoint(inst, v);
    else if (inst.op === Op.GraphARM) {
      type = v.expect(inst, inst, GRAPH) ? inst.type : null;
      taken = new Set();
    } else if (type !== null && (inst.op === Op.GraphInputARM || inst.op === Op.GraphSetOutputARM))
      checkPort(inst, type, taken, v);
  }
  if (part !== Part.Outside) v.report(v.module.trailer.at(-1) as Instruction, "graph-order");
}

/** The first and last parts that an instruction may follow, and the part that it is in. Non-semantic ones go anywhere. */
function placeOf(op: Op): readonly [Part, Part, Part] | undefined {
  switch (op) {
    case Op.GraphEntryPointARM:
      return [Part.Outside, Part.Outside, Part.Outside];
    case Op.GraphARM:
      return [Part.Outside, Part.Outside, Part.Inputs];
    case Op.GraphInputARM:
      return [Part.Inputs, Part.Inputs, Part.Inputs];
    case Op.CompositeExtract:
      return [Part.Inputs, Part.Body, Part.Body];
    case Op.GraphSetOutputARM:
      return [Part.Inputs, Part.Outputs, Part.Outputs];
    case Op.GraphEndARM:
      return [Part.Outputs, Part.Outputs, Part.Outside];
    default:
      return op === Op.ExtInst || op > 0xffff ? undefined : [Part.Outputs, Part.Outside, Part.Body];
  }
}

function checkEntryPoint(inst: Instruction, v: Validation): void {
  if (!v.expect(inst, inst.arg0, GRAPH)) return;
  const type = inst.arg0.valueType;
  v.expectCount(inst, "its interface", inst.argCount - 1, type.argCount);
  for (const [index, variable] of inst.args().slice(1).entries()) {
    if (!v.expect(inst, variable, is.pointer(is.anything, StorageClass.UniformConstant))) continue;
    v.expectSame(inst, `what %${variable.id} holds`, heldBy(variable), type.optionalArg(index) ?? null);
  }
}

/** An input or an output of the graph of this type. */
function checkPort(inst: Instruction, graph: Instruction, taken: Set<string>, v: Validation): void {
  const isInput = inst.op === Op.GraphInputARM;
  const [index, element] = inst.args().slice(isInput ? 0 : 1) as [Instruction, Instruction?];
  if (!v.expect(inst, index, is.i32) || (element !== undefined && !v.expect(inst, element, is.i32))) return;
  const ports = isInput ? graph.args().slice(0, graph.literal(0)) : graph.args().slice(graph.literal(0));
  v.expectWithin(inst, index, 0, ports.length - 1);
  const port = ports[constantIndex(index) ?? -1];
  if (port === undefined || (element !== undefined && !v.expectType(inst, port, is.array(TENSOR)))) return;
  if (element !== undefined) v.expectWithin(inst, element, 0, (partCount(port) ?? Infinity) - 1);
  v.expectSame(inst, "its value", (isInput ? inst : inst.arg0).type, element === undefined ? port : port.arg0);
  const whole = `${isInput ? "input" : "output"} ${constantIndex(index)}`;
  const own = element === undefined ? whole : `${whole}, element ${constantIndex(element) ?? `%${element.id}`}`;
  const isRepeat = taken.has(own) || taken.has(element === undefined ? `part of ${whole}` : whole);
  if (isRepeat) v.report(inst, "graph-repeat", { what: own });
  taken.add(own).add(`part of ${whole}`);
}
