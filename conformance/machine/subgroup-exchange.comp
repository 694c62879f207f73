// about: Shuffles, broadcasts and quad swaps read the lane that they name.
// input: 0xa 0x14 0x1e 0x28
// expect: 0xa 0x14 0x1e 0x28 0x28 0x1e 0x14 0xa 0x14 0xa 0x28 0x1e _ 0xa 0x14 0x1e 0x1e 0x28 _ _ 0x1e 0x1e 0x1e 0x1e 0x1e 0x28 0xa 0x14 0x14 0x14 0x14 0x14
#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
layout(local_size_x = 4) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

void main() {
  uint me = gl_LocalInvocationIndex, x = w[me];
  w[4u + me] = subgroupShuffle(x, 3u - me);
  w[8u + me] = subgroupShuffleXor(x, 1u);
  w[12u + me] = subgroupShuffleUp(x, 1u);
  w[16u + me] = subgroupShuffleDown(x, 2u);
  w[20u + me] = subgroupBroadcast(x, 2u);
  w[24u + me] = subgroupQuadSwapVertical(x);
  w[28u + me] = subgroupQuadBroadcast(x, 1u);
}
