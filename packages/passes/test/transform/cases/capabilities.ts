import { type Case, withDefaults } from "../case.js";
import { FLOAT_IO, resource } from "./parts.js";

const storageImage = (
  format: string,
) => `OpCapability StorageImageReadWithoutFormat | OpCapability StorageImageWriteWithoutFormat
  %image = OpTypeImage %float 2D 0 0 0 2 ${format} | ${resource("picture", "image", 0)}
  %at = OpConstantNull %v2int | %v = OpLoad %image %picture | %texel = OpImageRead %v4float %v %at`;
const SUBGROUP = "OpCapability GroupNonUniformArithmetic | OpCapability GroupNonUniformVote";
const RAY_QUERY = 'OpCapability RayQueryKHR | OpExtension "SPV_KHR_ray_query"';

export const capabilities: Case[] = withDefaults({ flags: "--trim-capabilities" }, [
  {
    name: "removes unused capabilities with their extensions",
    code: `OpCapability Float64 | OpCapability ImageQuery | OpCapability Geometry | ${RAY_QUERY}`,
    has: ["OpCapability Shader"],
    lacks: ["Float64", "ImageQuery", "Geometry", "RayQueryKHR", "OpExtension"],
  },
  {
    name: "keeps one that only a type needs",
    code: `${RAY_QUERY} | %scene = OpTypeAccelerationStructureKHR`,
    unchanged: true,
  },
  {
    name: "keeps one that only a built-in needs",
    code: "OpCapability Geometry | %id = OpVariable %_ptr_Input_int Input | OpDecorate %id BuiltIn PrimitiveId | OpDecorate %id Flat",
    unchanged: true,
  },
  {
    name: "leaves what a removed one implied",
    code: "OpCapability Int64Atomics | %n = OpConstant %ulong 1",
    has: ["OpCapability Int64"],
    lacks: ["Int64Atomics"],
  },
  {
    name: "removes what is implied and unused",
    code: `OpCapability Int64Atomics | ${SUBGROUP}`,
    lacks: ["Int64", "GroupNonUniform"],
  },
  {
    name: "tells subgroup operations apart",
    code: `${SUBGROUP} | ${FLOAT_IO} | %sum = OpGroupNonUniformFAdd %float %uint_3 Reduce %x`,
    has: ["GroupNonUniformArithmetic"],
    lacks: ["GroupNonUniformVote"],
  },
  {
    name: "keeps a read without format",
    code: storageImage("Unknown"),
    has: ["StorageImageReadWithoutFormat"],
    lacks: ["StorageImageWriteWithoutFormat"],
  },
  { name: "removes it for a known format", code: storageImage("Rgba8"), lacks: ["StorageImageReadWithoutFormat"] },
  {
    name: "keeps the storage capability that declares a type",
    code: "OpCapability StorageInputOutput16 | %narrow = OpTypeFloat 16",
    unchanged: true,
  },
  {
    name: "removes it when arithmetic declares the type",
    code: "OpCapability StorageInputOutput16 | OpCapability Float16 | %narrow = OpTypeFloat 16",
    has: ["Float16"],
    lacks: ["StorageInputOutput16"],
  },
  {
    name: "keeps one whose use cannot be seen",
    code: "OpCapability SampledImageArrayDynamicIndexing",
    unchanged: true,
  },
]);
