// Buffers and pictures in files. This loads two libraries, so it is imported only when such a file is named.
import { extname } from "node:path";
import type { BufferContents, Elements, InputValue, Picture } from "@spirvana/interp";
import { dump, parse } from "npyjs";
import { PNG } from "pngjs";
import type { Whereabouts } from "../host/host.js";
import { FileError } from "../outcome.js";
import { readFile } from "./input.js";

const MOST_PIXELS: number = 1 << 26;

const formatOf = (path: string): string => extname(path).toLowerCase();

function readPng(file: Buffer): Picture {
  if (file.toString("latin1", 1, 4) !== "PNG" || file.length < 33) throw new Error("it is not a PNG file");
  if (file.readUInt32BE(16) * file.readUInt32BE(20) > MOST_PIXELS)
    throw new Error(`it has more than ${MOST_PIXELS} pixels`);
  // The header's bit depth: only 16 bits need keeping from being scaled to 8.
  const { width, height, data } = PNG.sync.read(file, { skipRescale: file[24] === 16 });
  return { width, height, data };
}

function readNpy(file: Uint8Array): Elements {
  const { data, dtype, shape, fortranOrder } = parse(new Uint8Array(file).buffer, { convertFloat16: false });
  const [, kind, size] = /^([fiu])(\d)$/.exec(dtype) ?? [];
  if (!ArrayBuffer.isView(data) || !kind) throw new Error(`its type is ${dtype}, where integers or floats are needed`);
  if (fortranOrder) throw new Error("it is in Fortran order; save numpy.ascontiguousarray of it");
  const elements = { type: `${kind}${8 * Number(size)}`, data: data as Elements["data"], shape };
  const count = shape.reduce((product: number, length: number): number => product * length, 1);
  if (elements.data.length !== count) throw new Error(`it has ${elements.data.length} of its ${count} elements`);
  return elements;
}

/** A picture from `.png`, numbers from `.npy`, and the bytes of any other file. */
export function readData(from: Whereabouts, path: string): InputValue {
  const bytes = readFile(from, path);
  try {
    if (formatOf(path) === ".png") return readPng(Buffer.from(bytes));
    return formatOf(path) === ".npy" ? readNpy(bytes) : bytes;
  } catch (error) {
    throw new FileError(path, "read", error);
  }
}

function encodeNpy({ type, data, shape }: Elements): Uint8Array {
  const [, kind = "u", width] = /^([fiu])(\d+)$/.exec(type) ?? [];
  const dtype = `${kind}${width ? Number(width) / 8 : data.BYTES_PER_ELEMENT}`;
  return new Uint8Array(dump(data as Uint8Array, [...(shape ?? [data.length])], { dtype: dtype as "u1" }));
}

export function encodeBuffer(path: string, buffer: BufferContents): Uint8Array {
  if (formatOf(path) === ".png") throw new FileError(path, "write", new Error("a buffer is no picture"));
  return formatOf(path) === ".npy" ? encodeNpy(buffer) : buffer.bytes;
}

/** A PNG has 8 bits for each channel. The other formats keep all 32. */
export function encodePicture(path: string, { width, height, data }: Picture): Uint8Array {
  const isFloat = data instanceof Float32Array;
  if (formatOf(path) === ".npy") {
    return encodeNpy({
      type: isFloat ? "f32" : data instanceof Int32Array ? "i32" : "u32",
      data,
      shape: [height, width, 4],
    });
  }
  if (formatOf(path) !== ".png") return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  const png = new PNG({ width, height });
  png.data.set(Uint8ClampedArray.from(data, (channel: number): number => (isFloat ? 255 * channel : channel)));
  return PNG.sync.write(png);
}
