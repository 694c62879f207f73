// Storage images, which are memory, and what can be asked of any image.
import { type Lane, POISON } from "@spirvana/fold";
import { Dim, ImageOperands, type Instruction, isOp, laneCount, Op, OpClass, opName, pointeeOf } from "@spirvana/ir";
import { allOpcodes, tabulate } from "@spirvana/ir/internal";
import type { Bits } from "@spirvana/numeric";
import type { Invocation, Step } from "../machine/invocation.js";
import { each, type Handlers, type Site } from "../machine/site.js";
import type { Memory } from "../memory/memory.js";
import { Pointer } from "../memory/pointer.js";
import { CHANNEL_STRIDE, imageSize, TEXEL_BOUNDS, texelOffset, texelsKey } from "../memory/texels.js";
import { type Datum, defined, fromNumber, Handle, lanesOf } from "../values/datum.js";
import { laneTypeOf, type ScalarType } from "../values/scalar-type.js";
import { dereference, load, placeOf } from "./accesses.js";
import { channelReader } from "./image-formats.js";
import { axesOf, hasOperand, imageOf, rolesOf } from "./image-operands.js";
import { sampling } from "./sampling.js";

/** For an instruction that needs no neighbours. */
function sample(site: Site): Step {
  const carryOut = sampling(site);
  return (_, invocation) => carryOut(invocation, []);
}

interface Texel {
  readonly memory: Memory;
  readonly offset: number;
}

function locate(
  { storage, execution }: Invocation,
  image: Handle,
  coordinates: readonly number[],
  layer: number,
): Texel {
  const memory = storage.resource(texelsKey(image.key));
  memory.name ||= storage.resource(image.key).name;
  const isInside =
    coordinates.every((at, axis) => at >= 0 && at < imageSize(execution.stimulus, image.key, axis)) &&
    layer >= 0 &&
    layer < (TEXEL_BOUNDS[3] as number);
  const [x = 0, y = 0, z = 0] = coordinates;
  return { memory: isInside ? memory : memory.outside(), offset: texelOffset([x, y, z, layer]) };
}

/** Finds the texel from the image, the coordinate in argument 1, and the sample or level in argument `layerIndex`. */
function texelFinder(
  site: Site,
  imageType: Instruction,
  layerIndex: number,
): (invocation: Invocation, image: Handle, values: readonly Datum[]) => Texel {
  const axes = Math.min(3, axesOf(imageType));
  const numberIn = (index: number, lane: Datum | undefined): number => {
    const { format, bits } = site.laneType(index);
    const known = defined<Bits>(lane, "a texel's coordinate");
    return format ? Math.floor(format.toNumber(known)) : bits.toNumber(known, true);
  };
  return (invocation, image, values) => {
    const coordinates = lanesOf(values[1])
      .slice(0, axes)
      .map((lane: Lane): number => numberIn(1, lane));
    // An attachment's coordinates count from the pixel that is drawn.
    if (imageType.literal(0) === Dim.SubpassData && invocation.execution.stimulus.raster) {
      coordinates.splice(0, 2, ...invocation.globalId.slice(0, 2));
    }
    return locate(invocation, image, coordinates, layerIndex < 0 ? 0 : numberIn(layerIndex, values[layerIndex]));
  };
}

function accessFinder(site: Site): (invocation: Invocation, values: readonly Datum[]) => Texel {
  const layerIndex = rolesOf(site).findIndex((role) => role === ImageOperands.Sample || role === ImageOperands.Lod);
  const find = texelFinder(site, site.argType(0), layerIndex);
  const isMarked = hasOperand(site, ImageOperands.VolatileTexel);
  return (invocation, values) => {
    const image = imageOf(values[0]);
    const texel = find(invocation, image, values);
    if (isMarked || image.isVolatile) {
      const place = placeOf(new Pointer(texel.memory, texel.offset, invocation.layoutOf(site.argType(0))));
      invocation.record(`volatile ${opName(site.op).slice(2)} of ${place}`);
    }
    return texel;
  };
}

function read(site: Site): Step {
  const find = accessFinder(site);
  const isSparse = site.op === Op.ImageSparseRead;
  const type = isSparse ? site.inst.valueType.arg1 : site.inst.valueType;
  const lane = laneTypeOf(type) as ScalarType;
  const readChannel = channelReader(site.argType(0).literal(5), lane);
  return site.computes((values, invocation) => {
    const { memory, offset } = find(invocation, values);
    const lanes = tabulate(laneCount(type), (i) =>
      readChannel(i, () => invocation.storage.read(memory, offset + i * CHANNEL_STRIDE, lane) as Lane),
    );
    const texel = type.op === Op.TypeVector ? lanes : (lanes[0] as Lane);
    return isSparse ? [1, texel] : texel;
  });
}

function write(site: Site): Step {
  const find = accessFinder(site);
  const type = site.laneType(2);
  return site.does((values, invocation) => {
    if (invocation.isHelper) return;
    const { memory, offset } = find(invocation, values);
    for (const [i, lane] of lanesOf(values[2]).entries()) {
      invocation.storage.write(memory, offset + i * CHANNEL_STRIDE, type, lane);
    }
  });
}

function texelPointer(site: Site): Step {
  const imageType = pointeeOf(site.argType(0)) as Instruction;
  const find = texelFinder(site, imageType, 2);
  return site.computes((values, invocation) => {
    const { memory, offset } = find(invocation, imageOf(load(invocation, dereference(values[0]), imageType)), values);
    return invocation.storage.cast(memory, offset, site.inst.valueType);
  });
}

function querySize(site: Site): Step {
  const count = laneCount(site.inst.valueType);
  const layerAxis = site.argType(0).literal(2) === 0 ? -1 : count - 1;
  return site.computes(([image, level = 0], { execution }) => {
    const sizes = tabulate(count, (axis: number): Lane => {
      if (level === POISON || Number(level) > 31) return POISON;
      const size = imageSize(execution.stimulus, imageOf(image).key, axis);
      return fromNumber(site.laneType(), axis === layerAxis ? size : Math.max(1, size >>> Number(level)));
    });
    return count === 1 ? (sizes[0] as Lane) : sizes;
  });
}

function queryCount(axis: number): (site: Site) => Step {
  return (site) =>
    site.computes(([image], { execution }) =>
      fromNumber(site.laneType(), imageSize(execution.stimulus, imageOf(image).key, axis)),
    );
}

export function imageHandlers(): Handlers {
  // The handlers of storage images, and of samples that need a quad, come later and take their place.
  const reads = allOpcodes().filter((op: Op): boolean => isOp(op, OpClass.ReadsTexels));
  return [
    ...each([...reads, Op.ImageQueryFormat, Op.ImageQueryOrder], sample),
    ...each([Op.FragmentFetchAMD, Op.FragmentMaskFetchAMD], sample),
    ...each([Op.ImageRead, Op.ImageSparseRead], read),
    [Op.ImageWrite, write],
    [Op.ImageTexelPointer, texelPointer],
    ...each([Op.ImageQuerySize, Op.ImageQuerySizeLod], querySize),
    [Op.ImageQueryLevels, queryCount(3)],
    [Op.ImageQuerySamples, queryCount(4)],
    [
      Op.SampledImage,
      (site) =>
        site.computes(([image, sampler]) =>
          image instanceof Handle && sampler instanceof Handle ? new Handle(image.key, sampler.key) : POISON,
        ),
    ],
    [Op.Image, (site) => site.computes(([image]) => (image instanceof Handle ? new Handle(image.key) : POISON))],
    [Op.ImageSparseTexelsResident, (site) => site.computes(([code]) => (code === POISON ? code : code !== 0))],
  ];
}
