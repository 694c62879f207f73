// Reads of a texture: of its picture if the inputs give one, and otherwise of the world.
import { type Lane, POISON, type Scalar } from "@spirvana/fold";
import { ImageOperands, type Instruction, isOp, laneCount, Op, OpClass, opName } from "@spirvana/ir";
import type { Invocation } from "../machine/invocation.js";
import type { Site } from "../machine/site.js";
import { type Lookup, Sampler, type Sampling } from "../textures/sampler.js";
import type { Texture } from "../textures/texture.js";
import {
  type Datum,
  fromNumber,
  type Handle,
  hasPoison,
  isParts,
  lanesOf,
  mapLanes,
  toNumber,
} from "../values/datum.js";
import { unsupported } from "../values/fault.js";
import { laneTypeOf, type ScalarType } from "../values/scalar-type.js";
import { axesOf, hasOperand, imageOf, imageTypeOf, rolesOf } from "./image-operands.js";
import { answerAt } from "./stages.js";
import { weigh } from "./world.js";

/** `quad` holds those of an invocation's quad that came along, if the level of detail is implicit. */
type Read = (invocation: Invocation, quad: readonly Invocation[]) => void;

/** By the numbers of OpenCL's addressing modes. */
const KERNEL_WRAPS: readonly Sampling["wrap"][] = ["clamp", "clamp", "border", "repeat", "mirror"];

/** One instruction's operands, and its reads. */
class Reader {
  private readonly site: Site;
  private readonly roles: readonly number[];
  private readonly types: readonly (ScalarType | null)[];
  private readonly isArrayed: boolean;
  private readonly isProjective: boolean;
  /** The lanes of the coordinate that are read: it may have spare ones. */
  private readonly axes: number;
  private readonly hasReference: boolean;
  private readonly texelType: Instruction;

  constructor(site: Site) {
    const { op, inst } = site;
    const imageType = imageTypeOf(site.argType(0));
    this.site = site;
    this.roles = rolesOf(site);
    this.types = inst.args().map(({ valueType: type }) => laneTypeOf(type.op === Op.TypeArray ? type.arg0 : type));
    this.isArrayed = imageType.literal(2) !== 0;
    this.isProjective = isOp(op, OpClass.Projective);
    this.axes = axesOf(imageType) + Number(this.isProjective);
    this.hasReference = opName(op).includes("Dref");
    this.texelType = inst.valueType.op === Op.TypeStruct ? inst.valueType.arg1 : inst.valueType;
  }

  /** The operands that count, with a coordinate's spare lanes left out. */
  operandsOf({ registers }: Invocation): Datum[] {
    const values = this.site.values(registers);
    if (isParts(values[1])) values[1] = values[1].slice(0, this.axes);
    return values;
  }

  fromWorld(invocation: Invocation, image: Handle, values: readonly Datum[]): Datum {
    const seed = invocation.execution.stimulus.worldSeed;
    // Others may have written a shared texel by the time that a barrier opens.
    const isShared = hasOperand(this.site, ImageOperands.NonPrivateTexel);
    let phase = weigh(seed, 0, null, image) + (isShared ? invocation.imageBarriers : 0);
    for (let i = 1; i < values.length; i++) {
      const value = values[i] as Datum;
      phase += weigh(
        seed,
        this.roles[i] as number,
        this.types[i] ?? null,
        isParts(value) && i > 1 ? value.flat() : value,
      );
    }
    const answer = answerAt(this.site, invocation, phase);
    const { texel } = invocation.execution.stimulus;
    if (texel === undefined || this.site.op === Op.ImageQueryLod) return answer;
    const type = laneTypeOf(this.site.inst.valueType);
    if (!type?.format) return answer;
    return mapLanes(answer, (lane: Lane): Lane => (lane === POISON ? lane : fromNumber(type, texel)));
  }

  fromPicture(invocation: Invocation, quad: readonly Invocation[], texture: Texture, values: readonly Datum[]): Datum {
    const { valueType } = this.site.inst;
    if (hasPoison(values)) return invocation.execution.constants.poison(valueType);
    const type = laneTypeOf(this.texelType) as ScalarType;
    const lanes = this.channels(invocation, quad, texture, values, type.format !== null)
      .slice(0, laneCount(this.texelType))
      .map((channel: number): Lane => fromNumber(type, type.format ? channel : Math.round(channel)));
    const texel = this.texelType.op === Op.TypeVector ? lanes : (lanes[0] as Lane);
    return valueType === this.texelType ? texel : [1, texel];
  }

  /** The numbers of the operand with this role, or none. Integers are signed. */
  private numbers(values: readonly Datum[], role: number): number[] {
    const index = this.roles.indexOf(role);
    const type = this.types[index];
    if (!type) return [];
    const lanes = lanesOf(values[index]).flat() as Scalar[];
    return lanes.map((lane) => (type.format ? toNumber(type, lane) : type.bits.toNumber(lane as number, true)));
  }

  private lookupOf(values: readonly Datum[], units: readonly number[] = []): Lookup {
    const given = this.numbers(values, -1);
    const divisor = this.isProjective ? (given.pop() as number) : 1;
    const layer = this.isArrayed && this.site.op !== Op.ImageQueryLod ? (given.pop() as number) : 0;
    return {
      coordinates: given.map((at: number, axis: number): number => at / divisor / (units[axis] ?? 1)),
      layer,
      offset: this.numbers(values, ImageOperands.Offset),
      reference: this.hasReference ? (this.numbers(values, -2)[0] as number) / divisor : undefined,
    };
  }

  /** How the coordinates change across and down a quad, as far as those that came along can tell. */
  private slopesIn(quad: readonly Invocation[]): number[][] {
    const places = [0, 1, 2, 3].map((corner: number): readonly number[] | undefined => {
      const member = quad.find(({ seat }: Invocation): boolean => seat % 4 === corner);
      const values = member && this.operandsOf(member);
      return values && !hasPoison(values) ? this.lookupOf(values).coordinates : undefined;
    });
    return [1, 2].map((axis: number): number[] => {
      const start = [0, 3 - axis].find((corner: number) => places[corner] && places[corner | axis]) ?? 0;
      const [from, to] = [places[start], places[start | axis]];
      return from && to ? to.map((at: number, i: number): number => at - (from[i] as number)) : [];
    });
  }

  private channels(
    { execution }: Invocation,
    quad: readonly Invocation[],
    texture: Texture,
    values: readonly Datum[],
    givesFloats: boolean,
  ): number[] {
    const { op } = this.site;
    const { key, sampler: samplerKey } = values[0] as Handle;
    const samplingOf = (element: string): Sampling | undefined =>
      execution.stimulus.sampling.get(element.split("[")[0] as string);
    const [, wrap, isNormalized, filter] = /^sampler (\d) (\d) (\d)$/.exec(samplerKey) ?? [];
    const own: Sampling | undefined = wrap
      ? { wrap: KERNEL_WRAPS[Number(wrap)], filter: filter === "0" ? "nearest" : "linear" }
      : samplingOf(samplerKey);
    const sampler = new Sampler(texture, { ...samplingOf(key), ...own }, givesFloats);
    const lookup = this.lookupOf(values, isNormalized === "0" ? texture.level(0).size : []);
    const [given] = this.numbers(values, ImageOperands.Lod);

    if (op === Op.ImageFetch || op === Op.ImageSparseFetch) {
      const [x = 0, y = 0, z = lookup.layer] = lookup.coordinates.map((at, axis) => at + (lookup.offset[axis] ?? 0));
      const texel = sampler.fetch([x, y, z], given ?? 0);
      if (!texel) execution.observer?.slipped?.("out-of-range", execution.storage.resource(key));
      return texel ?? [0, 0, 0, 0];
    }
    if (isOp(op, OpClass.Gather)) {
      const channel = this.hasReference ? 0 : (this.numbers(values, -2)[0] as number);
      const offsets = this.numbers(values, ImageOperands.ConstOffsets);
      if (offsets.length === 0) return sampler.gather(lookup, channel);
      return [0, 2, 4, 6].map(
        (at) => sampler.gather({ ...lookup, offset: offsets.slice(at, at + 2) }, channel)[3] ?? 0,
      );
    }
    if (given === undefined && quad.length === 0 && !hasOperand(this.site, ImageOperands.Grad)) {
      unsupported(`${opName(op)} is not supported on a picture`);
    }
    const gradients = [ImageOperands.Grad, ImageOperands.Grad + 1].map((role) => this.numbers(values, role));
    const detail = given ?? sampler.detail(lookup.coordinates, quad.length === 0 ? gradients : this.slopesIn(quad));
    if (op === Op.ImageQueryLod) return [sampler.levelAt(detail), detail];
    const [[bias = 0], least] = [this.numbers(values, ImageOperands.Bias), this.numbers(values, ImageOperands.MinLod)];
    return sampler.sample(lookup, Math.max(detail + bias, ...least));
  }
}

export function sampling(site: Site): Read {
  const reader = new Reader(site);
  const isVolatile = hasOperand(site, ImageOperands.VolatileTexel);
  return (invocation, quad) => {
    const values = reader.operandsOf(invocation);
    const image = imageOf(values[0]);
    if (isVolatile) {
      const coordinate = {
        key: "coordinate",
        type: site.argType(1),
        value: invocation.registers[site.arg(1)] as Datum,
      };
      invocation.record(`volatile ${opName(site.op).slice(2)} of ${image.key}`, [coordinate]);
    }
    const texture = invocation.execution.stimulus.textures.get(image.key);
    invocation.registers[site.out] = texture
      ? reader.fromPicture(invocation, quad, texture, values)
      : reader.fromWorld(invocation, image, values);
  };
}
