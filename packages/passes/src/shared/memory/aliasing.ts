import {
  constantIndex,
  Decoration,
  Effect,
  type Effects,
  hasDecoration,
  type Instruction,
  isAccessChain,
  isPointerType,
  isVariable,
  type Module,
  Op,
  pointeeOf,
  rootOf,
  StorageClass,
  storageOf,
} from "@spirvana/ir";
import { fixedPath, isWorkgroupView } from "@spirvana/ir/internal";

/** A set of regions of memory, one to a bit. Accesses whose sets share no bit cannot overlap. */
export type Regions = number;

/** The bits of one kind of memory. Its variables take turns at them, and a pointer of unknown origin has them all. */
interface Kind {
  readonly first: number;
  readonly count: number;
}

const LOCAL: Kind = { first: 0, count: 10 };
const PRIVATE: Kind = { first: 10, count: 4 };
const WORKGROUP: Kind = { first: 14, count: 4 };
const OUTPUT: Kind = { first: 18, count: 6 };
const DEVICE: Kind = { first: 24, count: 4 };
const OTHER: Kind = { first: 28, count: 2 };

export const EVERYWHERE: Regions = 2 ** 30 - 1;
/** What other invocations, other shaders and the pipeline can see. */
const SHARED: Regions = EVERYWHERE & ~allOf(LOCAL) & ~allOf(PRIVATE);

function allOf({ first, count }: Kind): Regions {
  return ((1 << count) - 1) << first;
}

function kindOf(storage: StorageClass): Kind | null {
  switch (storage) {
    case StorageClass.Function:
      return LOCAL;
    case StorageClass.Private:
      return PRIVATE;
    case StorageClass.Workgroup:
      return WORKGROUP;
    case StorageClass.Output:
      return OUTPUT;
    case StorageClass.Uniform:
    case StorageClass.StorageBuffer:
    case StorageClass.PhysicalStorageBuffer:
    case StorageClass.CrossWorkgroup:
    case StorageClass.Image:
      return DEVICE;
    case StorageClass.Input:
    case StorageClass.RayPayloadKHR:
    case StorageClass.IncomingRayPayloadKHR:
    case StorageClass.CallableDataKHR:
    case StorageClass.IncomingCallableDataKHR:
    case StorageClass.HitAttributeKHR:
    case StorageClass.TaskPayloadWorkgroupEXT:
      return OTHER;
    default:
      return null;
  }
}

/** Tells accesses apart by storage class, then by variable, then by the constants on their paths. */
export class Aliasing {
  private readonly module: Module;
  private readonly effects: Effects;
  private readonly regions = new Map<Instruction, Regions>();

  constructor(module: Module, effects: Effects) {
    this.module = module;
    this.effects = effects;
  }

  regionsOf(pointer: Instruction): Regions {
    const kind = kindOf(storageOf(pointer));
    if (kind === null) return EVERYWHERE;
    const root = rootOf(pointer);
    // Two bindings may be one buffer, so all that do not promise otherwise share the kind's first bit.
    if (!this.standsAlone(root)) return kind === DEVICE && isVariable(root) ? 1 << kind.first : allOf(kind);
    let region = this.regions.get(root);
    if (region === undefined) {
      const reserved = kind === DEVICE ? 1 : 0;
      region = 1 << (kind.first + reserved + (this.regions.size % (kind.count - reserved)));
      this.regions.set(root, region);
    }
    return region;
  }

  /** The memory that may hold something else after `inst`, whether it writes there or lets other writes be seen. */
  changedBy(inst: Instruction): Regions {
    const effects = this.effects.of(inst);
    if (!(effects & (Effect.Writes | Effect.Ordered | Effect.Subgroup)) || inst.next === null) return 0;
    if (inst.op === Op.Store && !(effects & Effect.Ordered)) return this.regionsOf(inst.arg0);
    if (inst.op === Op.ImageWrite && !(effects & Effect.Ordered)) return allOf(DEVICE);
    return this.reachOf(inst, (effects & (Effect.Ordered | Effect.Subgroup)) !== 0);
  }

  /** The memory whose contents may matter to `inst`, or to whoever it lets look. */
  readBy(inst: Instruction): Regions {
    const effects = this.effects.of(inst);
    if (!(effects & (Effect.Reads | Effect.Ordered | Effect.Subgroup))) return 0;
    return inst.op === Op.Load && !(effects & Effect.Ordered) ? this.regionsOf(inst.arg0) : this.reachOf(inst, true);
  }

  /** Given that their regions meet: whether `inst` may change what `pointer` points at. */
  mayChange(inst: Instruction, pointer: Instruction): boolean {
    return inst.op !== Op.Store || this.effects.isSynchronized(inst) || this.mayOverlap(inst.arg0, pointer);
  }

  mayOverlap(left: Instruction, right: Instruction): boolean {
    if (left === right) return true;
    if (!(this.regionsOf(left) & this.regionsOf(right))) return false;
    const leftRoot = rootOf(left);
    const rightRoot = rootOf(right);
    if (leftRoot !== rightRoot) return !(this.standsAlone(leftRoot) && this.standsAlone(rightRoot));
    return !(isAccessChain(left) && isAccessChain(right) && left.arg0 === right.arg0 && this.diverge(left, right));
  }

  private reachOf(inst: Instruction, synchronizes: boolean): Regions {
    if (synchronizes && !this.module.isStructured) return EVERYWHERE;
    let regions = synchronizes ? SHARED : 0;
    for (let i = 0; i < inst.argCount; i++) {
      const value = inst.arg(i);
      // Besides a call, some operations on cooperative matrices run a function.
      if (value.op === Op.Function) return EVERYWHERE;
      if (value.type !== null && isPointerType(value.type)) regions |= this.regionsOf(value);
    }
    return regions;
  }

  /** Whether this is a variable whose memory no other variable shares. */
  private standsAlone(root: Instruction): boolean {
    if (root.op !== Op.Variable || hasDecoration(root, Decoration.Aliased)) return false;
    const kind = kindOf(storageOf(root));
    if (kind === DEVICE) return hasDecoration(root, Decoration.Restrict);
    return !isWorkgroupView(root);
  }

  private diverge(left: Instruction, right: Instruction): boolean {
    // A kernel's index may run on into the next member.
    if (!this.module.isStructured && (fixedPath(left) === null || fixedPath(right) === null)) return false;
    const base = left.arg0;
    const picksBinding =
      isVariable(base) && (isBuffer(base) || isWorkgroupView(base)) && pointeeOf(base.valueType)?.op !== Op.TypeStruct;
    if (picksBinding && left.optionalArg(1) !== right.optionalArg(1)) return false;
    for (let i = 1; i < Math.min(left.argCount, right.argCount); i++) {
      const one = constantIndex(left.arg(i));
      const other = constantIndex(right.arg(i));
      if (one !== undefined && other !== undefined && one !== other) return true;
    }
    return false;
  }
}

/** Whether a store may be dropped: out of a buffer's range under robust access, or in a helper invocation. */
export function isBuffer(pointer: Instruction): boolean {
  const storage = storageOf(pointer);
  return kindOf(storage) === DEVICE && storage !== StorageClass.CrossWorkgroup;
}
