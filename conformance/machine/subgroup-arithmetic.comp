// about: Reductions and scans combine the lanes in order, and an exclusive scan starts from the identity.
// input: 0x3 0x1 0x4 0x1
// expect: 0x3 0x1 0x4 0x1 0x9 0x9 0x9 0x9 0x3 0x4 0x8 0x9 0x1 0x3 0x3 0xc 0xffffffff 0x3 0x1 0x1 0x4 0x4 0x5 0x5 0x3 0x2 0x6 0x7
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_clustered : require
layout(local_size_x = 4) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

void main() {
  uint me = gl_LocalInvocationIndex, x = w[me];
  w[4u + me] = subgroupAdd(x);
  w[8u + me] = subgroupInclusiveAdd(x);
  w[12u + me] = subgroupExclusiveMul(x);
  w[16u + me] = subgroupExclusiveMin(x);
  w[20u + me] = subgroupClusteredAdd(x, 2u);
  w[24u + me] = subgroupInclusiveXor(x);
}
