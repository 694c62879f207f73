// about: Where each of two indices is next read at the other, no order of their phis keeps SPIRV-Cross from reading at a new one.
// input: 0x2 0x3 0x1 0x0 0x3
// expect: 0x2 0x3 0x1 0x0 0x3 0x2 0x3
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

void main() {
  uint i = 0u, j = 1u;
  for (uint trip = 0u; trip < w[4]; trip++) {
    uint next = w[j];
    j = w[i];
    i = next;
  }
  w[5] = i;
  w[6] = j;
}
