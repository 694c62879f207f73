// Barriers, and subgroup and workgroup operations.
import { type Lane, type Value, valueTypeOf } from "@spirvana/fold";
import { constantIndex, Decoration, GroupOperation, hasDecoration, type Instruction, Op, Scope } from "@spirvana/ir";
import { laneMask } from "../machine/built-ins.js";
import type { Collective, Invocation } from "../machine/invocation.js";
import { each, type Handler, type Handlers, type Site } from "../machine/site.js";
import { type Datum, fromNumber, hasPoison, lanesOf, mapLanes } from "../values/datum.js";
import { unsupported } from "../values/fault.js";
import { laneTypeOf, type ScalarType } from "../values/scalar-type.js";
import { passBarrier } from "./atomics.js";
import { operationOf } from "./pure.js";

/** The operands of the invocations that arrived, by their place in the group and in that order. */
type Group = ReadonlyMap<number, readonly Datum[]>;
/** Gives one invocation's result, or `undefined` for poison. `own` leaves out the scope. */
type Exchange = (group: Group, me: number, own: readonly Datum[], invocation: Invocation) => Datum | undefined;

function hasScope({ op }: Site): boolean {
  const isOld = op >= Op.SubgroupBallotKHR && op <= Op.SubgroupReadInvocationKHR && op !== Op.GroupNonUniformRotateKHR;
  const isQuad = op === Op.GroupNonUniformQuadAllKHR || op === Op.GroupNonUniformQuadAnyKHR;
  return !isOld && !isQuad;
}

function scopeOf(site: Site): Collective["scope"] {
  return !hasScope(site) || constantIndex(site.inst.arg0) === Scope.Subgroup ? "subgroup" : "workgroup";
}

function together(site: Site, exchange: Exchange): Collective {
  const scope = scopeOf(site);
  const skipped = hasScope(site) ? 1 : 0;
  const placeOf = (member: Invocation): number => (scope === "subgroup" ? member.lane : member.localIndex);
  const apply = (members: readonly Invocation[]): void => {
    const group = new Map(members.map((member) => [placeOf(member), site.values(member.registers).slice(skipped)]));
    for (const member of members) {
      const result = exchange(group, placeOf(member), group.get(placeOf(member)) as Datum[], member);
      member.registers[site.out] = result ?? member.execution.constants.poison(site.inst.valueType);
    }
  };
  return { scope, apply };
}

/** An operation that has no result if any invocation's operand is poison. */
function strict(exchange: (site: Site) => Exchange): Handler {
  return (site) => {
    const compute = exchange(site);
    return together(site, (group, ...rest) => (hasPoison([...group.values()]) ? undefined : compute(group, ...rest)));
  };
}

/** Reads the first operand of the invocation that `source` picks, given the other operands. */
function readFrom(source: (me: number, operands: number[], invocation: Invocation) => number): Handler {
  return (site) =>
    together(site, (group, me, [, ...rest], invocation) =>
      hasPoison(rest) ? undefined : group.get(source(me, rest.flat().map(Number), invocation))?.[0],
    );
}

const firstOf = (group: Group): number => group.keys().next().value as number;
const votes = (group: Group, me: number, reach: number = Number.POSITIVE_INFINITY): Datum[] =>
  [...group].filter(([lane]) => Math.floor(lane / reach) === Math.floor(me / reach)).map(([, [vote]]) => vote as Datum);

/** The value that changes nothing when combined, with which an exclusive scan starts. */
function identityOf(op: Op, type: ScalarType): Lane {
  switch (op) {
    case Op.IMul:
    case Op.FMul:
    case Op.LogicalAnd:
      return fromNumber(type, 1);
    case Op.BitwiseAnd:
    case Op.GlslUMin:
      return type.bits.allOnes;
    case Op.GlslSMin:
      return type.bits.maxSigned;
    case Op.GlslSMax:
      return type.bits.minSigned;
    case Op.GlslNMin:
      return fromNumber(type, Number.POSITIVE_INFINITY);
    case Op.GlslNMax:
      return fromNumber(type, Number.NEGATIVE_INFINITY);
    default:
      return fromNumber(type, 0);
  }
}

/** Which lanes count toward the result of lane `me`. */
function countsToward({ inst }: Site): (lane: number, me: number, cluster: number) => boolean {
  switch (inst.literal(0)) {
    case GroupOperation.Reduce:
      return () => true;
    case GroupOperation.InclusiveScan:
      return (lane, me) => lane <= me;
    case GroupOperation.ExclusiveScan:
      return (lane, me) => lane < me;
    case GroupOperation.ClusteredReduce:
      return (lane, me, cluster) => Math.floor(lane / cluster) === Math.floor(me / cluster);
    default:
      return unsupported("partitioned group operations are not supported");
  }
}

function reduction(op: Op): Handler {
  return (site) => {
    const type = valueTypeOf(site.inst.valueType);
    const combine = operationOf(site, { op, type, operands: [type, type] });
    const identity = identityOf(op, site.laneType());
    const counts = countsToward(site);
    return together(site, (group, me, [own, cluster]) => {
      let total: Datum | undefined;
      for (const [lane, [value]] of group) {
        if (!counts(lane, me, Number(cluster))) continue;
        total = total === undefined ? value : (combine([total, value] as Value[]) as Datum);
      }
      return total ?? mapLanes(own as Datum, (): Lane => identity);
    });
  };
}

/** The lanes that are set in a ballot. */
function lanesIn(ballot: Datum | undefined, { execution }: Invocation): number[] {
  const words = lanesOf(ballot) as number[];
  return [...Array(execution.subgroupSize).keys()].filter((lane) => ((words[lane >> 5] as number) >>> (lane & 31)) & 1);
}

/** A function of the lanes in the invocation's own ballot. */
function onBallot(
  compute: (site: Site, lanes: number[], me: number, index: number) => number | boolean | undefined,
): Handler {
  return strict((site) => (_, me, [ballot, index], invocation) => {
    const result = compute(site, lanesIn(ballot, invocation), me, Number(index));
    return typeof result === "number" ? fromNumber(site.laneType(), result) : result;
  });
}

function allEqual(site: Site): Exchange {
  const type = site.laneType(site.args.length - 1);
  const same = (a: Lane, b: Lane): boolean =>
    type.format ? type.format.toNumber(a as number) === type.format.toNumber(b as number) : a === b;
  return (group, me, [own]) =>
    votes(group, me).every((other) => lanesOf(other).every((lane, i) => same(lane, lanesOf(own)[i] as Lane)));
}

function barrier(site: Site): Collective {
  const scope = scopeOf(site);
  const apply = (members: readonly Invocation[]): void => {
    const operands = site.values(members[0]?.registers ?? []);
    for (const member of members) {
      passBarrier(member, site.op, operands);
      if (scope === "workgroup") member.barriers++;
      else member.subgroupBarriers++;
    }
  };
  return { scope, apply };
}

/** Whether the instruction promises the same number to all of a subgroup that carry it out together. */
export function promisesUniformity(inst: Instruction): boolean {
  return hasDecoration(inst, Decoration.Uniform) && laneTypeOf(inst.valueType) !== null;
}

/** Follows such an instruction, and makes poison of a result that breaks the promise. */
export function uniformity({ out, inst }: Site): Collective {
  const apply = (members: readonly Invocation[]): void => {
    const results = members.map(({ registers }: Invocation): Datum => registers[out] as Datum);
    if (new Set(results.filter((result): boolean => !hasPoison(result)).map(String)).size <= 1) return;
    for (const { registers, execution } of members) registers[out] = execution.constants.poison(inst.valueType);
  };
  return { scope: "subgroup", apply };
}

export function collectiveHandlers(): Handlers {
  return [
    [Op.ControlBarrier, barrier],

    [Op.GroupNonUniformElect, (site) => together(site, (group, me) => firstOf(group) === me)],
    ...each(
      [Op.GroupNonUniformAll, Op.GroupAll, Op.SubgroupAllKHR],
      strict(() => (group, me) => !votes(group, me).includes(false)),
    ),
    ...each(
      [Op.GroupNonUniformAny, Op.GroupAny, Op.SubgroupAnyKHR],
      strict(() => (group, me) => votes(group, me).includes(true)),
    ),
    [Op.GroupNonUniformQuadAllKHR, strict(() => (group, me) => !votes(group, me, 4).includes(false))],
    [Op.GroupNonUniformQuadAnyKHR, strict(() => (group, me) => votes(group, me, 4).includes(true))],
    ...each([Op.GroupNonUniformAllEqual, Op.SubgroupAllEqualKHR], strict(allEqual)),

    ...each([Op.GroupNonUniformBroadcastFirst, Op.SubgroupFirstInvocationKHR], (site) =>
      together(site, (group) => group.get(firstOf(group))?.[0]),
    ),
    ...each(
      [Op.GroupNonUniformBroadcast, Op.GroupNonUniformShuffle, Op.SubgroupReadInvocationKHR, Op.GroupBroadcast],
      readFrom((_, [x = 0, y = 0, z = 0], { execution: { localSize } }) => x + localSize[0] * (y + localSize[1] * z)),
    ),
    [Op.GroupNonUniformShuffleXor, readFrom((me, [mask = 0]) => me ^ mask)],
    [Op.GroupNonUniformShuffleUp, readFrom((me, [delta = 0]) => me - delta)],
    [Op.GroupNonUniformShuffleDown, readFrom((me, [delta = 0]) => me + delta)],
    [
      Op.GroupNonUniformRotateKHR,
      readFrom((me, [delta = 0, cluster], { execution }) => {
        const size = cluster ?? execution.subgroupSize;
        return me - (me % size) + ((me + delta) % size);
      }),
    ],
    [Op.GroupNonUniformQuadBroadcast, readFrom((me, [index = 0]) => (index < 4 ? (me & ~3) + index : -1))],
    [Op.GroupNonUniformQuadSwap, readFrom((me, [direction = 0]) => me ^ (direction + 1))],

    ...each(
      [Op.GroupNonUniformBallot, Op.SubgroupBallotKHR],
      strict(
        () =>
          (group, _, __, { execution }) =>
            laneMask(execution.subgroupSize, (lane) => group.get(lane)?.[0] === true),
      ),
    ),
    [Op.GroupNonUniformInverseBallot, onBallot((_, lanes, me) => lanes.includes(me))],
    [Op.GroupNonUniformBallotBitExtract, onBallot((_, lanes, __, index) => lanes.includes(index))],
    [
      Op.GroupNonUniformBallotBitCount,
      onBallot((site, lanes, me) => lanes.filter((lane) => countsToward(site)(lane, me, 1)).length),
    ],
    [Op.GroupNonUniformBallotFindLSB, onBallot((_, lanes) => lanes[0])],
    [Op.GroupNonUniformBallotFindMSB, onBallot((_, lanes) => lanes.at(-1))],

    ...each([Op.GroupNonUniformIAdd, Op.GroupIAdd, Op.GroupIAddNonUniformAMD], reduction(Op.IAdd)),
    ...each([Op.GroupNonUniformFAdd, Op.GroupFAdd, Op.GroupFAddNonUniformAMD], reduction(Op.FAdd)),
    ...each([Op.GroupNonUniformIMul, Op.GroupIMulKHR], reduction(Op.IMul)),
    ...each([Op.GroupNonUniformFMul, Op.GroupFMulKHR], reduction(Op.FMul)),
    ...each([Op.GroupNonUniformSMin, Op.GroupSMin, Op.GroupSMinNonUniformAMD], reduction(Op.GlslSMin)),
    ...each([Op.GroupNonUniformUMin, Op.GroupUMin, Op.GroupUMinNonUniformAMD], reduction(Op.GlslUMin)),
    ...each([Op.GroupNonUniformFMin, Op.GroupFMin, Op.GroupFMinNonUniformAMD], reduction(Op.GlslNMin)),
    ...each([Op.GroupNonUniformSMax, Op.GroupSMax, Op.GroupSMaxNonUniformAMD], reduction(Op.GlslSMax)),
    ...each([Op.GroupNonUniformUMax, Op.GroupUMax, Op.GroupUMaxNonUniformAMD], reduction(Op.GlslUMax)),
    ...each([Op.GroupNonUniformFMax, Op.GroupFMax, Op.GroupFMaxNonUniformAMD], reduction(Op.GlslNMax)),
    ...each([Op.GroupNonUniformBitwiseAnd, Op.GroupBitwiseAndKHR], reduction(Op.BitwiseAnd)),
    ...each([Op.GroupNonUniformBitwiseOr, Op.GroupBitwiseOrKHR], reduction(Op.BitwiseOr)),
    ...each([Op.GroupNonUniformBitwiseXor, Op.GroupBitwiseXorKHR], reduction(Op.BitwiseXor)),
    ...each([Op.GroupNonUniformLogicalAnd, Op.GroupLogicalAndKHR], reduction(Op.LogicalAnd)),
    ...each([Op.GroupNonUniformLogicalOr, Op.GroupLogicalOrKHR], reduction(Op.LogicalOr)),
    ...each([Op.GroupNonUniformLogicalXor, Op.GroupLogicalXorKHR], reduction(Op.LogicalNotEqual)),
  ];
}
