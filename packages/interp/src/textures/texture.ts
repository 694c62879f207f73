/** Pixels as red, green, blue and alpha, top row first. A browser's `ImageData` is one. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Read as floats, 8 and 16 unsigned bits stand for 0 to 1. */
  readonly data: Uint8Array | Uint8ClampedArray | Uint16Array | Int32Array | Uint32Array | Float32Array;
  /** A texture's further levels, each half the size of the last. By default they are made by averaging. */
  readonly levels?: readonly Picture[] | undefined;
}

/** The number in a picture's data that stands for the float 1. */
export function scaleOf({ data }: Picture): number {
  return data.BYTES_PER_ELEMENT === 4 ? 1 : 2 ** (8 * data.BYTES_PER_ELEMENT) - 1;
}

/** One level of a texture. Its layers, faces or slices lie one below the other. */
export interface Level {
  readonly size: readonly [width: number, height: number, layers: number];
  readonly data: ArrayLike<number>;
  readonly scale: number;
}

export type TextureShape = "flat" | "cube" | "volume";

function linearFromSrgb(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

function levelOf(picture: Picture, layers: number, isSrgb: boolean): Level {
  const [size, scale] = [[picture.width, picture.height / layers, layers] as const, scaleOf(picture)];
  if (!isSrgb) return { size, data: picture.data, scale };
  const decode = (value: number, i: number): number => (i % 4 === 3 ? value / scale : linearFromSrgb(value / scale));
  return { size, data: Float32Array.from(picture.data, decode), scale: 1 };
}

/** Where a texel's red channel is in a level's data. */
export function texelIndex({ size }: Level, x: number, y: number, layer: number): number {
  return 4 * (x + size[0] * (y + size[1] * layer));
}

/** The next level: each texel is the mean of those that it covers. */
function halved(level: Level, shape: TextureShape): Level {
  const [width, height, layers] = level.size;
  const half = (count: number): number => Math.max(1, count >> 1);
  const size = [half(width), half(height), shape === "volume" ? half(layers) : layers] as const;
  const data = new Float32Array(4 * size[0] * size[1] * size[2]);
  const [next, counts] = [{ size, data, scale: level.scale }, new Uint8Array(data.length / 4)];
  const shrunk = (at: number, axis: 0 | 1 | 2): number => Math.floor((at * size[axis]) / level.size[axis]);
  for (let from = 0; from < width * height * layers; from++) {
    const row = Math.floor(from / width);
    const to = texelIndex(next, shrunk(from % width, 0), shrunk(row % height, 1), shrunk(Math.floor(row / height), 2));
    counts[to / 4] = (counts[to / 4] as number) + 1;
    for (let channel = 0; channel < 4; channel++) {
      data[to + channel] = (data[to + channel] as number) + (level.data[4 * from + channel] as number);
    }
  }
  for (let i = 0; i < data.length; i++) data[i] = (data[i] as number) / (counts[i >> 2] as number);
  return next;
}

/** A picture that is bound to an image. */
export class Texture {
  readonly picture: Picture;
  readonly shape: TextureShape;
  readonly levelCount: number;
  private readonly levels: Level[];

  constructor(picture: Picture, shape: TextureShape, layers: number, isSrgb: boolean) {
    this.picture = picture;
    this.shape = shape;
    this.levels = [picture, ...(picture.levels ?? [])].map(
      (own: Picture, index: number): Level =>
        levelOf(own, shape === "volume" ? Math.max(1, layers >> index) : layers, isSrgb),
    );
    const longest = Math.max(picture.width, picture.height / layers, shape === "volume" ? layers : 1);
    this.levelCount = picture.levels ? this.levels.length : 32 - Math.clz32(longest);
  }

  level(index: number): Level {
    while (this.levels.length <= index) this.levels.push(halved(this.levels.at(-1) as Level, this.shape));
    return this.levels[index] as Level;
  }
}
