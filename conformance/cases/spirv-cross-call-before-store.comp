// about: SPIRV-Cross puts off a call that takes values until after a store to the memory that they were computed from.
// flags: -Os
// input: 0x2 0x3
// expect: 0x9 0x3 0x18 0x26
// kept: OpFunctionCall
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

uint mixed(uint x) {
  uint y = x * x + 1u;
  y ^= y >> 3u;
  y += (y & 5u) * x;
  y ^= y >> 2u;
  return y + (x | 8u);
}

void main() {
  uint before = mixed(w[0] + 1u);
  w[0] = 9u;
  w[2] = before;
  w[3] = mixed(w[1] + 2u);
}
