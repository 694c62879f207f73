// about: SPIRV-Cross repeats a load inside a later loop that uses its value, although that loop stores over it.
// input: 0x2 0x4 0x6 0x3
// expect: 0x1 0x2 0x3 0x3
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

void main() {
  uint pivot = w[0];
  for (uint i = 0u; i < min(w[3], 3u); i++) w[i] = w[i] / pivot;
}
