import type { Case } from "../case.js";
import { capabilities } from "./capabilities.js";
import { control } from "./control.js";
import { duplicates } from "./duplicates.js";
import { hlsl } from "./hlsl.js";
import { interfaces } from "./interfaces.js";
import { memoryModel } from "./memory-model.js";
import { precision } from "./precision.js";
import { resources } from "./resources.js";
import { specialization } from "./specialization.js";
import { strip } from "./strip.js";

/** By subject. The conformance suite also hands each to spirv-val. */
export const CASES: Record<string, Case[]> = {
  capabilities,
  control,
  duplicates,
  hlsl,
  interfaces,
  memoryModel,
  precision,
  resources,
  specialization,
  strip,
};
