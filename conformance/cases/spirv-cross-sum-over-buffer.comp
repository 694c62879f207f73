// about: SPIRV-Cross steps a loop's counter before it reads at that counter, unless the counter's phi comes after the sum's.
// input: 0x1 0x20 0x300 0x4000 0x3
// expect: 0x1 0x20 0x300 0x4000 0x3 0x321
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

void main() {
  uint sum = 0u;
  for (uint i = 0u; i < w[4]; i++) sum += w[i];
  w[5] = sum;
}
