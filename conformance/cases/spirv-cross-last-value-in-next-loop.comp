// about: SPIRV-Cross takes a phi of a loop of one block for the variable of the next loop, whose continue block reads it.
// input: 0x3 0x2
// expect: 0x3 0x2 0x7 0x2a
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

void main() {
  uint value = 1u, last;
  do {
    last = value;
    value = 2u * value + 1u;
    w[2] = last;
  } while (value < 5u * w[0]);
  for (uint i = 0u; i < (w[1] & 3u); i++) w[3] += last * 3u + i * last - 7u * i;
}
