import { DECORATIONS, FUNCTIONS, REQUIREMENTS, TYPES, VARIABLES } from "./declarations.js";
import { IMAGES } from "./images.js";
import { ARITHMETIC, DEBUG_INFO, GRAPHS, KERNELS, MATRICES, RAYS } from "./instructions.js";
import { BUILT_INS, INTERFACES, STAGES } from "./interfaces.js";
import { LAYOUTS } from "./layouts.js";
import { MEMORY, POINTERS, SCOPES } from "./memory.js";

/** The conformance suite also has spirv-val judge each. */
export const CASES = [
  ...[REQUIREMENTS, TYPES, DECORATIONS, VARIABLES, FUNCTIONS, LAYOUTS, BUILT_INS, INTERFACES, STAGES],
  ...[MEMORY, POINTERS, SCOPES, IMAGES, ARITHMETIC, KERNELS, RAYS, MATRICES, GRAPHS, DEBUG_INFO],
].flat();
