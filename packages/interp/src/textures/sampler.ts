// Filtering as Vulkan describes it, in doubles and without anisotropy.
import { directionOf, faceOf, onFace } from "./cube.js";
import { type Level, type Texture, texelIndex } from "./texture.js";

/** How a picture is read. */
export interface Sampling {
  /** Within a level. The default is `linear`. */
  readonly filter?: "linear" | "nearest" | undefined;
  /** Between levels. The default is the same as `filter`. */
  readonly mipmap?: "linear" | "nearest" | "none" | undefined;
  /** The default is `repeat`. The border is transparent black. */
  readonly wrap?: "repeat" | "mirror" | "clamp" | "border" | undefined;
  /** How a depth reference must compare with the texel. The default is `less-or-equal`. */
  readonly compare?: "less" | "less-or-equal" | "greater" | "greater-or-equal" | undefined;
  /** Whether the picture's colours are decoded from sRGB. */
  readonly srgb?: boolean | undefined;
  /** How many layers, faces or slices the picture holds, one below the other. By default they are square. */
  readonly layers?: number | undefined;
}

/** What an instruction asks of a texture. */
export interface Lookup {
  /** From 0 to 1 along each axis, or a direction for a cube. */
  readonly coordinates: readonly number[];
  readonly layer: number;
  /** In texels. */
  readonly offset: readonly number[];
  readonly reference: number | undefined;
}

/** A lookup on one level, in texels. Unless the texture is a volume, the third is a whole layer. */
type Point = readonly [number, number, number];

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** -1 stands for the border. */
function wrapped(at: number, size: number, wrap: Sampling["wrap"]): number {
  if (at >= 0 && at < size) return at;
  if (wrap === "border") return -1;
  if (wrap === "clamp") return clamp(at, 0, size - 1);
  const period = wrap === "mirror" ? 2 * size : size;
  const rest = ((at % period) + period) % period;
  return rest < size ? rest : period - 1 - rest;
}

function passes(reference: number, depth: number, compare: Sampling["compare"] = "less-or-equal"): boolean {
  if (reference === depth) return compare.endsWith("equal");
  return compare.startsWith("less") ? reference < depth : reference > depth;
}

/** A texture with a way to read it. */
export class Sampler {
  private readonly texture: Texture;
  private readonly sampling: Sampling;
  /** Integers are neither scaled nor blended. */
  private readonly givesFloats: boolean;

  constructor(texture: Texture, sampling: Sampling, givesFloats: boolean) {
    this.texture = texture;
    this.sampling = givesFloats ? sampling : { ...sampling, filter: "nearest" };
    this.givesFloats = givesFloats;
  }

  /** The level of detail at `coordinates`, from how far they move for a step across and a step down the screen. */
  detail(coordinates: readonly number[], slopes: readonly (readonly number[])[]): number {
    const { size } = this.texture.level(0);
    const face = faceOf(coordinates);
    const project = (point: readonly number[]): readonly number[] =>
      this.texture.shape === "cube" ? onFace(face, point) : point;
    const here = project(coordinates);
    const lengths = slopes.map((slope: readonly number[]): number => {
      const there = project(coordinates.map((at, axis) => at + (slope[axis] ?? 0)));
      return Math.hypot(...there.map((at, axis) => (at - (here[axis] as number)) * (size[axis] as number)));
    });
    return Math.log2(Math.max(0, ...lengths));
  }

  /** The level that a level of detail stands for, which may lie between two. */
  levelAt(detail: number): number {
    const { filter, mipmap = filter } = this.sampling;
    const level = mipmap === "none" ? 0 : clamp(detail || 0, 0, this.texture.levelCount - 1);
    return mipmap === "nearest" || !this.givesFloats ? Math.ceil(level + 0.5) - 1 : level;
  }

  sample(lookup: Lookup, detail: number): number[] {
    const level = this.levelAt(detail);
    const [finer, colour] = [Math.floor(level), [0, 0, 0, 0]];
    this.addFiltered(colour, 1 - (level - finer), this.texture.level(finer), lookup);
    if (level > finer) this.addFiltered(colour, level - finer, this.texture.level(finer + 1), lookup);
    return colour;
  }

  /** One channel of the four texels that a linear filter would blend. */
  gather(lookup: Lookup, channel: number): number[] {
    const level = this.texture.level(0);
    const [x, y, layer] = this.pointOf(level, lookup);
    return [0b10, 0b11, 0b01, 0b00].map((corner: number): number => {
      const colour = [0, 0, 0, 0];
      const texel: Point = [Math.floor(x - 0.5) + (corner & 1), Math.floor(y - 0.5) + (corner >> 1), layer];
      this.addTexel(colour, 1, level, texel, lookup.reference);
      return colour[channel] as number;
    });
  }

  /** One texel, or `undefined` out of range. */
  fetch([x = 0, y = 0, layer = 0]: readonly number[], index: number): number[] | undefined {
    const level = index >= 0 && index < this.texture.levelCount && this.texture.level(index);
    if (!level || [x, y, layer].some((at, axis) => at < 0 || at >= (level.size[axis] as number))) return undefined;
    const colour = [0, 0, 0, 0];
    this.addTexel(colour, 1, level, [x, y, layer], undefined);
    return colour;
  }

  private pointOf({ size }: Level, { coordinates, layer, offset }: Lookup): Point {
    const { shape } = this.texture;
    const face = shape === "cube" ? faceOf(coordinates) : 0;
    const place = shape === "cube" ? onFace(face, coordinates) : coordinates;
    const along = (axis: 0 | 1 | 2): number => {
      const texels = (place[axis] ?? 0.5) * size[axis];
      return (Number.isFinite(texels) ? texels : 0) + (offset[axis] ?? 0);
    };
    const faces = shape === "cube" ? 6 : 1;
    const whole = clamp(Math.round(layer) || 0, 0, size[2] / faces - 1);
    return [along(0), along(1), shape === "volume" ? along(2) : whole * faces + face];
  }

  private addFiltered(colour: number[], weight: number, level: Level, lookup: Lookup): void {
    const point = this.pointOf(level, lookup);
    const axes = this.sampling.filter === "nearest" ? 0 : this.texture.shape === "volume" ? 3 : 2;
    for (let corner = 0; corner < 1 << axes; corner++) {
      let share = weight;
      const texel = point.map((at: number, axis: number): number => {
        if (axis >= axes) return Math.floor(at);
        const [low, isHigh] = [Math.floor(at - 0.5), (corner >> axis) & 1];
        share *= isHigh ? at - 0.5 - low : low + 1.5 - at;
        return low + isHigh;
      });
      if (share !== 0) this.addTexel(colour, share, level, texel as unknown as Point, lookup.reference);
    }
  }

  private addTexel(colour: number[], weight: number, level: Level, texel: Point, reference: number | undefined): void {
    const index = this.indexOf(level, texel);
    const scale = this.givesFloats ? level.scale : 1;
    for (let channel = 0; channel < 4; channel++) {
      const value = index < 0 ? 0 : (level.data[index + channel] as number) / scale;
      const shown = reference === undefined ? value : Number(passes(reference, value, this.sampling.compare));
      colour[channel] = (colour[channel] as number) + weight * shown;
    }
  }

  private indexOf(level: Level, [x, y, z]: Point): number {
    const [width, height, layers] = level.size;
    if (this.texture.shape === "cube" && (x < 0 || y < 0 || x >= width || y >= height)) {
      // Past its edge, a face goes on in its neighbour.
      const direction = directionOf(z % 6, (x + 0.5) / width, (y + 0.5) / height);
      const face = faceOf(direction);
      const [u, v] = onFace(face, direction).map((at: number): number => clamp(Math.floor(at * width), 0, width - 1));
      return texelIndex(level, u as number, v as number, z - (z % 6) + face);
    }
    const { wrap } = this.sampling;
    const [column, row, layer] = [wrapped(x, width, wrap), wrapped(y, height, wrap), wrapped(z, layers, wrap)];
    return column < 0 || row < 0 || layer < 0 ? -1 : texelIndex(level, column, row, layer);
  }
}
