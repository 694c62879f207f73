// What reads the other invocations of a quad: derivatives, and samples that work out their own level of detail.
import { valueTypeOf } from "@spirvana/fold";
import { Op } from "@spirvana/ir";
import type { Collective, Invocation } from "../machine/invocation.js";
import { each, type Handler, type Handlers, type Site } from "../machine/site.js";
import type { Datum } from "../values/datum.js";
import { operationOf } from "./pure.js";
import { sampling } from "./sampling.js";

const IMPLICIT_LOD: readonly Op[] = [
  Op.ImageSampleImplicitLod,
  Op.ImageSampleDrefImplicitLod,
  Op.ImageSampleProjImplicitLod,
  Op.ImageSampleProjDrefImplicitLod,
  Op.ImageSparseSampleImplicitLod,
  Op.ImageSparseSampleDrefImplicitLod,
  Op.ImageSparseSampleProjImplicitLod,
  Op.ImageSparseSampleProjDrefImplicitLod,
  Op.ImageQueryLod,
];

export function hasImplicitLod(op: Op): boolean {
  return IMPLICIT_LOD.includes(op);
}

/**
 * An instruction whose result is poison where one of the quad's invocations has ended or is elsewhere. A picture is
 * drawn all the same, as by a GPU, from the neighbours that there are.
 */
function inWholeQuads(site: Site, carryOut: (member: Invocation, quad: readonly Invocation[]) => void): Collective {
  const apply = (members: readonly Invocation[]): void => {
    for (const member of members) {
      const { execution, workgroup } = member;
      const isNeighbour = ({ seat }: Invocation): boolean => seat >> 2 === member.seat >> 2;
      const quad = members.filter(isNeighbour);
      execution.active = member;
      carryOut(member, quad);
      if (quad.length === 4 || quad.length === workgroup.invocations.filter(isNeighbour).length) continue;
      execution.observer?.slipped?.("divided-quad");
      if (!execution.stimulus.raster) member.registers[site.out] = execution.constants.poison(site.inst.valueType);
    }
  };
  return { scope: "subgroup", apply };
}

/** `axes`: the bit of a lane's number that tells the two sides apart. With two, the magnitudes are added. */
function derivative(axes: readonly number[], isCoarse: boolean): Handler {
  return (site) => {
    const type = valueTypeOf(site.inst.valueType);
    const arithmetic = (op: Op): ((operands: Datum[]) => Datum) =>
      operationOf(site, { op, type, operands: [type, type] }) as (operands: Datum[]) => Datum;
    const [subtract, add, magnitude] = [arithmetic(Op.FSub), arithmetic(Op.FAdd), arithmetic(Op.GlslFAbs)];
    return inWholeQuads(site, (member, quad) => {
      const at = (seat: number): Datum =>
        quad.find((other: Invocation): boolean => other.seat === seat)?.registers[site.arg(0)] ??
        (member.execution.stimulus.raster
          ? (member.registers[site.arg(0)] as Datum)
          : member.execution.constants.poison(site.inst.valueType));
      const start = isCoarse ? member.seat & ~3 : member.seat;
      const slopes = axes.map((axis: number): Datum => subtract([at(start | axis), at(start & ~axis)]));
      member.registers[site.out] =
        slopes.length === 1 ? (slopes[0] as Datum) : add(slopes.map((slope: Datum): Datum => magnitude([slope])));
    });
  };
}

export function derivativeHandlers(): Handlers {
  return [
    ...each([Op.DPdx, Op.DPdxFine], derivative([1], false)),
    ...each([Op.DPdy, Op.DPdyFine], derivative([2], false)),
    ...each([Op.Fwidth, Op.FwidthFine], derivative([1, 2], false)),
    [Op.DPdxCoarse, derivative([1], true)],
    [Op.DPdyCoarse, derivative([2], true)],
    [Op.FwidthCoarse, derivative([1, 2], true)],
  ];
}

/** Only a picture's sample depends on the neighbours' coordinates, so one invocation alone can be run too. */
export function implicitLodHandlers(): Handlers {
  return each(IMPLICIT_LOD, (site) => inWholeQuads(site, sampling(site)));
}
