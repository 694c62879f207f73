/** `%x`, a float that is not known, and `%out`, which takes one. */
export const FLOAT_IO = `%in = OpVariable %_ptr_Input_float Input | OpDecorate %in Location 0
  %out = OpVariable %_ptr_Output_float Output | OpDecorate %out Location 0
  %x = OpLoad %float %in`;

/** `%i`, an integer that is not known, and `%c`, a condition. */
export const INT_INPUT = `%index = OpVariable %_ptr_Input_int Input | OpDecorate %index Location 1 | OpDecorate %index Flat
  %i = OpLoad %int %index | %c = OpSLessThan %bool %i %int_2`;

export const IMAGE_TYPES = `%image = OpTypeImage %float 2D 0 0 0 1 Unknown | %sampler = OpTypeSampler
  %combined = OpTypeSampledImage %image | %uv = OpConstantNull %v2float`;

/** A variable with a binding in set 0. */
export const resource = (name: string, type: string, binding: number, storage = "UniformConstant") =>
  `%${name} = OpVariable %_ptr_${storage}_${type} ${storage}
  OpDecorate %${name} DescriptorSet 0 | OpDecorate %${name} Binding ${binding}`;

/** `%Data`, a block of three floats. */
export const BLOCK = `%Data = OpTypeStruct %float %float %float | OpDecorate %Data Block
  OpMemberDecorate %Data 0 Offset 0 | OpMemberDecorate %Data 1 Offset 4 | OpMemberDecorate %Data 2 Offset 8
  OpMemberName %Data 0 "a" | OpMemberName %Data 1 "b" | OpMemberName %Data 2 "c"`;

/** A loop on `%c` with code in its body and its continue construct. */
export const loop = (body: string, step = "") => `OpBranch %head | %head = OpLabel | OpLoopMerge %done %step None
  OpBranchConditional %c %body %done | %body = OpLabel | ${body}
  OpBranch %step | %step = OpLabel | ${step}
  OpBranch %head | %done = OpLabel`;

/** A branch on `%c` that joins in `%join`. */
export const branch = (ifTrue: string, ifFalse = "") => `OpSelectionMerge %join None | OpBranchConditional %c %yes %no
  %yes = OpLabel | ${ifTrue}
  OpBranch %join | %no = OpLabel | ${ifFalse}
  OpBranch %join | %join = OpLabel`;
