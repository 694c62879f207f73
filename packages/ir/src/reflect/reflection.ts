/** A scalar's kind and width, such as `f32`, `u8` or `bool`. Floats that are not IEEE's go by their encoding. */
export type ScalarName = "bool" | `${"i" | "u" | "f"}${number}` | "bfloat16" | "float8e4m3" | "float8e5m2";

/** A length or a size that the host may be able to specialize. */
export interface Extent {
  /** For a specialization constant, its default. Null for a runtime array, or one computed from such constants. */
  readonly value: number | null;
  /** The specialization id that overrides it. */
  readonly specId: number | null;
}

/** One level of an array type. */
export interface ArrayDimension extends Extent {
  /** Whether the length is only known from the buffer or descriptor set that is bound. */
  readonly isRuntime: boolean;
  /** The bytes from one element to the next, or null without an explicit layout. */
  readonly stride: number | null;
}

/** The properties of an image type. Enumerants go by the specification's names. */
export interface ImageInfo {
  /** Such as `2D`, `Cube` or `Buffer`. */
  readonly dim: string;
  /** Such as `Rgba8` or `Unknown`. */
  readonly format: string;
  /** What a texel's components are read as, or null in a kernel. */
  readonly scalar: ScalarName | null;
  readonly isDepth: boolean;
  readonly isArrayed: boolean;
  readonly isMultisampled: boolean;
}

/** A type that is not an array. A `struct` is an index into `Reflection.structs`, which keeps cycles out of the data. */
export type ElementType =
  | { readonly kind: "scalar"; readonly scalar: ScalarName }
  | { readonly kind: "vector"; readonly scalar: ScalarName; readonly lanes: number }
  | { readonly kind: "matrix"; readonly scalar: ScalarName; readonly columns: number; readonly rows: number }
  | { readonly kind: "struct"; readonly struct: number }
  | { readonly kind: "pointer"; readonly struct: number | null }
  | ({ readonly kind: "image" } & ImageInfo)
  | { readonly kind: "opaque"; readonly opcode: string };

/** An element type, and the arrays around it from the outermost in. */
export type DataType = ElementType & { readonly dimensions: readonly ArrayDimension[] };

/** How a stage's variable, or a member of its block, is matched with the neighbouring stage. */
export interface StageSlot {
  readonly location: number | null;
  readonly component: number | null;
  /** Such as `Position`. */
  readonly builtIn: string | null;
}

/** A member of a struct. Offsets, sizes and strides are in bytes, and null without an explicit layout. */
export interface MemberLayout extends StageSlot {
  readonly name: string | null;
  readonly type: DataType;
  readonly offset: number | null;
  /** With every element's whole stride. 0 for a runtime array. */
  readonly size: number | null;
  readonly matrixStride: number | null;
  readonly isRowMajor: boolean;
}

/** A struct type. */
export interface StructLayout {
  readonly name: string | null;
  /** Where the last member ends, or null if that is not known. */
  readonly size: number | null;
  readonly members: readonly MemberLayout[];
}

/** An input or output of a stage. */
export interface StageVariable extends StageSlot {
  readonly name: string | null;
  readonly type: DataType;
}

/** An entry point. */
export interface EntryPointInfo {
  readonly name: string;
  /** The execution model, such as `Fragment` or `GLCompute`. */
  readonly stage: string;
  /** Null if the module fixes none. */
  readonly workgroupSize: readonly [Extent, Extent, Extent] | null;
  readonly inputs: readonly StageVariable[];
  readonly outputs: readonly StageVariable[];
}

/** A variable that the host provides. */
export interface Resource {
  readonly name: string | null;
  /** For an array of descriptors, the dimensions give their number. */
  readonly type: DataType;
  /** The entry points whose code refers to it, as indices into `Reflection.entryPoints`. */
  readonly usedBy: readonly number[];
}

/** What a binding takes, after Vulkan's descriptor types. */
export type DescriptorKind =
  | "uniformBuffer"
  | "storageBuffer"
  | "sampler"
  | "combinedImageSampler"
  | "sampledImage"
  | "storageImage"
  | "uniformTexelBuffer"
  | "storageTexelBuffer"
  | "inputAttachment"
  | "accelerationStructure"
  | "other";

/** A resource with a binding number. */
export interface Binding extends Resource {
  /** 0 if the module names none, as for OpenGL. */
  readonly set: number;
  readonly binding: number;
  readonly kind: DescriptorKind;
  /** What its kind and its decorations allow, whatever the code does. */
  readonly access: "read" | "write" | "readWrite" | "none";
  readonly inputAttachmentIndex: number | null;
}

/** A constant that the host can override. */
export interface SpecConstant {
  readonly name: string | null;
  readonly specId: number;
  readonly scalar: ScalarName;
  /** `true`, `false` or a literal as assembly spells it: text, because JSON has no 64-bit integer and no infinity. */
  readonly defaultValue: string;
}

/** What a host needs to know to use a module. It is plain data, which survives JSON. */
export interface Reflection {
  readonly entryPoints: readonly EntryPointInfo[];
  /** By set, then by binding. */
  readonly bindings: readonly Binding[];
  readonly pushConstants: readonly Resource[];
  /** By id. */
  readonly specConstants: readonly SpecConstant[];
  /** Every struct that the types above lead to. */
  readonly structs: readonly StructLayout[];
}
