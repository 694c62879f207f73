import { Decoration, hasDecoration, type Instruction, isVariable, Op, rootOf } from "@spirvana/ir";
import { decorationName, span } from "../../model/queries.js";
import type { On, Validation } from "../../model/validation.js";

const WINDOWS: readonly Op[] = [Op.ImageBlockMatchWindowSSDQCOM, Op.ImageBlockMatchWindowSADQCOM];
const MATCHES: readonly Op[] = [
  Op.ImageBlockMatchSSDQCOM,
  Op.ImageBlockMatchSADQCOM,
  ...span(Op.ImageBlockMatchWindowSSDQCOM, Op.ImageBlockMatchGatherSADQCOM),
];
const MARKS: readonly Decoration[] = [
  Decoration.WeightTextureQCOM,
  Decoration.BlockMatchTextureQCOM,
  Decoration.BlockMatchSamplerQCOM,
];

/** Qualcomm's image processing, whose textures and samplers are decorated for it and serve nothing else. */
export function defineImageProcessing(on: On): void {
  on([Op.ImageSampleWeightedQCOM], (inst, v): void => expectMark(inst, inst.arg(2), Decoration.WeightTextureQCOM, v));
  on(MATCHES, (inst, v): void => {
    for (const operand of [inst.arg0, inst.arg(2)]) {
      expectMark(inst, operand, Decoration.BlockMatchTextureQCOM, v);
      if (WINDOWS.includes(inst.op)) expectMark(inst, operand, Decoration.BlockMatchSamplerQCOM, v);
    }
  });
  const ordinary = [
    ...span(Op.ImageSampleImplicitLod, Op.ImageDrefGather),
    ...span(Op.ImageSparseSampleImplicitLod, Op.ImageSparseDrefGather),
  ];
  on(ordinary, (inst, v): void => {
    for (const mark of MARKS) {
      const variable = sourceOf(inst.arg0, mark);
      if (variable === null || !hasDecoration(variable, mark)) continue;
      v.report(inst, "processing-texture", { variable, decoration: decorationName(mark) });
    }
  });
}

/** The variable behind the half of a sampled image that a decoration is for, if it is plain to see. */
function sourceOf(operand: Instruction, mark: Decoration): Instruction | null {
  const half =
    operand.op !== Op.SampledImage ? operand : operand.arg(Number(mark === Decoration.BlockMatchSamplerQCOM));
  const root = half.op === Op.Load ? rootOf(half.arg0) : null;
  return root !== null && isVariable(root) ? root : null;
}

function expectMark(inst: Instruction, operand: Instruction, mark: Decoration, v: Validation): void {
  const variable = sourceOf(operand, mark);
  if (variable === null || hasDecoration(variable, mark)) return;
  v.report(inst, "undecorated-texture", { variable, decoration: decorationName(mark) });
}
