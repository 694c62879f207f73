// about: naga carries a value out of its loop for every reader but an atomic, which must find the value in its own scope.
// env: vulkan1.1
// naga: yes
// input: 0x4 0xa 0x0
// expect: 0x4 0x10 0xa
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint count, total, before; };

void main() {
  uint sum = 0u;
  for (uint i = 0u; i < count; i++) sum += i;
  before = atomicAdd(total, sum);
}
