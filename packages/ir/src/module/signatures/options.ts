import type { Module } from "../module.js";

/** Rules that `verify` lets go, each named after the flag with which spirv-val does. */
export interface VerifyOptions {
  /** A struct or array may be stored through a pointer to another type with the same members. */
  readonly relaxStructStore?: boolean | undefined;
  /** Phis and selects may choose between logical pointers without a capability for it. */
  readonly relaxLogicalPointer?: boolean | undefined;
  /**
   * Implies `relaxLogicalPointer`, and allows what an HLSL front end leaves to legalization: phis and selects of
   * images and samplers, and pointers that have the wrong storage class or point at a like type of another layout.
   */
  readonly beforeHlslLegalization?: boolean | undefined;
}

/** What a rule may consult besides its instruction. */
export interface Setting {
  readonly module: Module;
  readonly options: VerifyOptions;
}
