import { decode, type Module, SpirvError, verify } from "@spirvana/ir";
import { withBinary } from "../files/module-input.js";
import { interpreting } from "./inputs.js";

/**
 * The verified module in a file that is to be run. It may be an HLSL front end's output that is not yet legal, unless
 * it was made from an `original` that is.
 */
export function moduleToRun(bytes: Uint8Array, original?: Module): Module {
  const beforeHlslLegalization = !original || !isLegal(original);
  return interpreting(() =>
    withBinary(bytes, undefined, (binary): Module => {
      const module = decode(binary);
      verify(module, { beforeHlslLegalization });
      return module;
    }),
  );
}

function isLegal(module: Module): boolean {
  try {
    verify(module);
    return true;
  } catch (error) {
    if (error instanceof SpirvError) return false;
    throw error;
  }
}
