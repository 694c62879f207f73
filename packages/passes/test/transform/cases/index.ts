import type { Case } from "../case.js";
import { amd } from "./amd.js";
import { capabilities } from "./capabilities.js";
import { control } from "./control.js";
import { duplicates } from "./duplicates.js";
import { hlsl } from "./hlsl.js";
import { interfaces } from "./interfaces.js";
import { layout } from "./layout.js";
import { legalization } from "./legalization.js";
import { memoryModel } from "./memory-model.js";
import { precision } from "./precision.js";
import { resources } from "./resources.js";
import { robustness } from "./robustness.js";
import { sampledImages } from "./sampled-images.js";
import { specialization } from "./specialization.js";
import { strip } from "./strip.js";

/** By subject. The conformance suite also hands each to spirv-val. */
export const CASES: Record<string, Case[]> = {
  amd,
  capabilities,
  control,
  duplicates,
  hlsl,
  interfaces,
  layout,
  legalization,
  memoryModel,
  precision,
  resources,
  robustness,
  sampledImages,
  specialization,
  strip,
};
