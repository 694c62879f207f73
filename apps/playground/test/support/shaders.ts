import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Parts, shaderText } from "../../../../packages/ir/test/shader.js";

export const example = (name: string) => readFileSync(join(import.meta.dirname, "../../../../examples", name));

/** For SPIR-V 1.3, in which an entry point need not list what is in workgroup memory. */
export const textOfShader = (parts: Parts) => `; Version: 1.3\n${shaderText(parts)}`;

export const SHARED = "%pointer = OpTypePointer Workgroup %int\n%out = OpVariable %pointer Workgroup";

export const SMALL = shaderText({ body: "%sum = OpIAdd %int %one %one\nOpReturn" });

/** A function of 200 blocks, only one of which, far down, has anything to fold. */
export const TALL = textOfShader({
  globals: SHARED,
  body: `${Array.from(
    { length: 100 },
    (_, at) => `%v${at} = OpLoad %int %out
      %c${at} = OpSLessThan %bool %v${at} %one
      OpSelectionMerge %join${at} None
      OpBranchConditional %c${at} %arm${at} %join${at}
      %arm${at} = OpLabel
      %w${at} = ${at === 70 ? "OpIAdd %int %v70 %zero" : `OpIMul %int %v${at} %v${at}`}
      %x${at} = OpNot %int %w${at}
      OpStore %out %x${at}
      OpBranch %join${at}
      %join${at} = OpLabel`,
  ).join("\n")}\nOpReturn`,
});
