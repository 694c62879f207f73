import { POISON, type Scalar } from "@spirvana/fold";
import { StorageClass } from "@spirvana/ir";
import type { Invocation } from "../machine/invocation.js";
import { memoriesIn } from "../machine/variables.js";
import { forEachScalar, type Layout } from "../memory/layout.js";
import type { Memory } from "../memory/memory.js";
import type { Raster } from "../stimulus/stimulus.js";
import type { Picture } from "../textures/texture.js";
import { toNumber } from "../values/datum.js";

/** The pictures of a fragment shader's outputs. A pixel that is discarded stays transparent black. */
export class Canvas {
  /** Of each output, the first pixel's that held poison. */
  readonly poisoned = new Map<string, Memory>();
  private readonly raster: Raster;
  private readonly pictures = new Map<string, Picture>();

  constructor(raster: Raster) {
    this.raster = raster;
  }

  /** Each element of an array of outputs has its own, by its first slot. */
  pictureOf(key: string, slot: number = 0): Picture {
    const { width, height } = this.raster;
    const picture = this.pictures.get(`${key} ${slot}`) ?? {
      width,
      height,
      data: new Float32Array(4 * width * height),
    };
    this.pictures.set(`${key} ${slot}`, picture);
    return picture;
  }

  paint(invocation: Invocation): void {
    if (invocation.isHelper) return;
    const [x, y] = invocation.globalId;
    const pixel = 4 * (x + y * this.raster.width);
    for (const memory of memoriesIn(invocation, StorageClass.Output)) {
      const [key = ""] = memory.key.split(" #");
      const layout = memory.layout as Layout;
      const lanes = layout.parts[0]?.kind === "sequence" ? layout.stride : 4;
      forEachScalar(layout, 0, 0, (slot, type): void => {
        const { data } = this.pictureOf(key, slot - (slot % lanes));
        const value = memory.read(slot, type);
        if (slot % lanes === 0) data[pixel + 3] = 1;
        if (value !== POISON) data[pixel + (slot % lanes)] = toNumber(type, value as Scalar);
        else if (!this.poisoned.has(key)) this.poisoned.set(key, memory);
      });
    }
  }
}
