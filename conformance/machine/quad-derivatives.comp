// about: In a compute shader with square quads, derivatives are differences within two invocations by two.
// input: 0x3f800000 0x40400000 0x41200000 0x41a00000 0x40e00000 0x41400000 0x42200000 0x42a00000
// expect: 0x3f800000 0x40400000 0x41200000 0x41a00000 0x40e00000 0x41400000 0x42200000 0x42a00000 0x40000000 0x40000000 0x41200000 0x41200000 0x40a00000 0x40a00000 0x42200000 0x42200000 0x40c00000 0x41100000 0x41f00000 0x42700000 0x40c00000 0x41100000 0x41f00000 0x42700000
#version 450
#extension GL_NV_compute_shader_derivatives : require
layout(local_size_x = 4, local_size_y = 2, derivative_group_quadsNV) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

void main() {
  uint me = gl_LocalInvocationID.x + 4u * gl_LocalInvocationID.y;
  float x = uintBitsToFloat(w[me]);
  w[8u + me] = floatBitsToUint(dFdxFine(x));
  w[16u + me] = floatBitsToUint(dFdyFine(x));
}
