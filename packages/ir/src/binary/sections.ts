import { Op } from "../grammar/generated/enums.js";

/** The parts of a module, in the order that the specification lays down. */
export enum Section {
  Capabilities,
  Extensions,
  Imports,
  MemoryModel,
  AddressingMode,
  EntryPoints,
  ExecutionModes,
  Sources,
  Names,
  Processes,
  Decorations,
  Globals,
  Functions,
}

export function sectionOf(op: Op): Section {
  switch (op) {
    case Op.Capability:
    case Op.ConditionalCapabilityINTEL:
      return Section.Capabilities;
    case Op.Extension:
    case Op.ConditionalExtensionINTEL:
      return Section.Extensions;
    case Op.ExtInstImport:
      return Section.Imports;
    case Op.MemoryModel:
      return Section.MemoryModel;
    case Op.SamplerImageAddressingModeNV:
      return Section.AddressingMode;
    case Op.EntryPoint:
    case Op.ConditionalEntryPointINTEL:
      return Section.EntryPoints;
    case Op.ExecutionMode:
    case Op.ExecutionModeId:
      return Section.ExecutionModes;
    case Op.String:
    case Op.Source:
    case Op.SourceContinued:
    case Op.SourceExtension:
      return Section.Sources;
    case Op.Name:
    case Op.MemberName:
      return Section.Names;
    case Op.ModuleProcessed:
      return Section.Processes;
    case Op.Decorate:
    case Op.DecorateId:
    case Op.DecorateString:
    case Op.MemberDecorate:
    case Op.MemberDecorateIdEXT:
    case Op.MemberDecorateString:
    case Op.DecorationGroup:
    case Op.GroupDecorate:
    case Op.GroupMemberDecorate:
      return Section.Decorations;
    case Op.Function:
      return Section.Functions;
    default:
      return Section.Globals;
  }
}

/** For each instruction that may outgrow 65,535 words, the one that carries the rest of its arguments. */
export function continuationOf(op: Op): Op | undefined {
  switch (op) {
    case Op.TypeStruct:
      return Op.TypeStructContinuedINTEL;
    case Op.ConstantComposite:
      return Op.ConstantCompositeContinuedINTEL;
    case Op.SpecConstantComposite:
      return Op.SpecConstantCompositeContinuedINTEL;
    default:
      return undefined;
  }
}
