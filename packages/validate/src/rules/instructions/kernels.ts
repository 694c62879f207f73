import { type Instruction, Op, pointeeOf, StorageClass, storageOf, widthOf } from "@spirvana/ir";
import { innermostElement } from "@spirvana/ir/internal";
import { span } from "../../model/queries.js";
import * as is from "../../model/shapes.js";
import { type Check, type On, signature, type Validation } from "../../model/validation.js";

const WRITABLE: readonly StorageClass[] = [
  StorageClass.Generic,
  StorageClass.CrossWorkgroup,
  StorageClass.Workgroup,
  StorageClass.Function,
];
const READABLE: readonly StorageClass[] = [StorageClass.UniformConstant, ...WRITABLE];

/** OpenCL's extended instructions, pipes and asynchronous copies. */
export function defineKernels(on: On): void {
  const { anything, nothing, number, float, f16, i32, size, lanes, vector, pointer } = is;
  const readsHalves = [size, pointer(f16, ...READABLE)];
  const writesHalves = [size, pointer(f16, ...WRITABLE)];
  on([Op.ClVloadn], signature(vector(number), [size, pointer(anything, ...READABLE)], checkVectorLoad));
  on([Op.ClVloadHalf], signature(float, readsHalves));
  on([Op.ClVloadHalfn, Op.ClVloadaHalfn], signature(vector(float), readsHalves, checkLaneCount));
  on([Op.ClVstoren], signature(nothing, [vector(number), size, pointer(anything, ...WRITABLE)], checkVectorStore));
  on([Op.ClVstoreHalf, Op.ClVstoreHalfR], signature(nothing, [float, ...writesHalves]));
  on(
    [Op.ClVstoreHalfn, Op.ClVstoreHalfnR, Op.ClVstoreaHalfn, Op.ClVstoreaHalfnR],
    signature(nothing, [vector(float), ...writesHalves]),
  );
  on([Op.ClPrefetch], signature(nothing, [pointer(lanes(number), StorageClass.CrossWorkgroup), size]));
  on([Op.ClPrintf], signature(i32, [], checkFormat));
  const shuffled = vector(number, 2, 4, 8, 16);
  on([Op.ClShuffle, Op.ClShuffle2], signature(shuffled, [shuffled], checkShuffle));
  on([Op.ClFract, Op.ClModf, Op.ClSincos], signature(anything, [anything, pointer(anything, ...WRITABLE)]));
  on([Op.ClFrexp, Op.ClLgammaR], signature(anything, [anything, pointer(lanes(i32), ...WRITABLE)]));
  on([Op.ClRemquo], signature(anything, [anything, anything, pointer(lanes(i32), ...WRITABLE)]));

  const event = is.declaredBy(Op.TypeEvent);
  const copied = pointer(lanes(number), StorageClass.Workgroup, StorageClass.CrossWorkgroup);
  on([Op.GroupAsyncCopy], signature(event, [anything, copied, copied, size, size, event], checkAsyncCopy));
  on([Op.GroupWaitEvents], signature(anything, [anything, i32, pointer(event)]));
  definePipes(on);
}

function definePipes(on: On): void {
  const { anything, i32, bool } = is;
  const pipeFor = (name: string, access: number): is.Shape =>
    is.shape(`pipe for ${name}`, (type): boolean => type.op === Op.TypePipe && type.literal(0) === access);
  const id = is.declaredBy(Op.TypeReserveId);
  const packet = is.pointer(anything, StorageClass.Generic);
  // Every one ends in a packet's size and alignment.
  const piped = (result: is.Shape, ...operands: is.Shape[]): Check => signature(result, [...operands, i32, i32]);
  // Each instruction that writes follows the one that reads.
  for (const [step, pipe] of [pipeFor("reading", 0), pipeFor("writing", 1)].entries()) {
    on([Op.ReadPipe + step], piped(i32, pipe, packet));
    on([Op.ReservedReadPipe + step], piped(i32, pipe, id, i32, packet));
    on([Op.ReserveReadPipePackets + step], piped(id, pipe, i32));
    on([Op.CommitReadPipe + step], piped(anything, pipe, id));
    on([Op.GroupReserveReadPipePackets + step], piped(id, anything, pipe, i32));
    on([Op.GroupCommitReadPipe + step], piped(anything, anything, pipe, id));
  }
  on([Op.ConstantPipeStorage], signature(is.declaredBy(Op.TypePipeStorage), []));
  on([Op.CreatePipeFromPipeStorage], signature(is.declaredBy(Op.TypePipe), []));
  on([Op.IsValidReserveId], signature(bool, [id]));
  on(span(Op.GetNumPipePackets, Op.GetMaxPipePackets), piped(i32, is.declaredBy(Op.TypePipe)));
}

function checkLaneCount(inst: Instruction, v: Validation): void {
  v.expectCount(inst, "its result's lanes", is.lanesOf(inst.valueType), inst.literal(0));
}

function checkVectorLoad(inst: Instruction, v: Validation): void {
  checkLaneCount(inst, v);
  v.expectSame(inst, "what it reads", pointeeOf(inst.arg1.valueType), inst.valueType.arg0);
}

function checkVectorStore(inst: Instruction, v: Validation): void {
  v.expectSame(inst, "what it overwrites", pointeeOf(inst.arg(2).valueType), inst.arg0.valueType.arg0);
}

function checkFormat(inst: Instruction, v: Validation): void {
  const text = is.shape("string of bytes", (type, module): boolean =>
    is.integer(8).fits(innermostElement(type), module),
  );
  const isRelaxed = v.module.extensions.has("SPV_EXT_relaxed_printf_string_address_space");
  v.expect(inst, inst.arg0, is.pointer(text, ...(isRelaxed ? READABLE : [StorageClass.UniformConstant])));
}

function checkShuffle(inst: Instruction, v: Validation): void {
  v.expectSame(inst, "each lane that it picks", inst.arg0.valueType.arg0, inst.valueType.arg0);
  v.expectCount(inst, "the width of its mask", widthOf(inst.arg(inst.argCount - 1).valueType), widthOf(inst.valueType));
}

function checkAsyncCopy(inst: Instruction, v: Validation): void {
  const [destination, source] = [inst.arg1, inst.arg(2)];
  v.expectSame(inst, "what it reads", pointeeOf(source.valueType), pointeeOf(destination.valueType));
  const other =
    storageOf(destination) === StorageClass.Workgroup ? StorageClass.CrossWorkgroup : StorageClass.Workgroup;
  v.expect(inst, source, is.pointer(is.anything, other));
}
