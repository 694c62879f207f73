// about: SPIRV-Cross inserts into a vector in place, so one that was hoisted out of a loop would keep a lane from the trip before.
// input: 0x1 0x0 0x2 0x10
// expect: 0x1 0x7 0x2 0x10 0x61
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

void main() {
  uvec4 base = uvec4(w[3]), sum = uvec4(0u);
  for (uint i = 0u; i < w[2]; i++) {
    uvec4 scaled = base * uvec4(1u, 2u, 3u, 4u);
    if (w[i] == 0u) {
      sum += scaled;
      w[i] = 7u;
    } else {
      scaled.w = w[i];
      sum ^= scaled;
    }
  }
  w[4] = sum.w + sum.x * (sum.y / sum.z + 1u);
}
