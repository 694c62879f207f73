// about: Each atomic applies once for each invocation, whatever their order.
// input: 0x0 0x64 0x0 0xffff 0x0 0x7 0x1 0x2
// expect: 0x1c 0x3 0xa 0xff00 0xff 0x8 0x1 0xa
#version 450
layout(local_size_x = 8) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

void main() {
  uint me = gl_LocalInvocationIndex;
  atomicAdd(w[0], me);
  atomicMin(w[1], me + 3u);
  atomicMax(w[2], me + 3u);
  atomicAnd(w[3], ~(1u << me));
  atomicXor(w[4], 1u << me);
  atomicCompSwap(w[5], 7u, 8u);
  atomicCompSwap(w[6], 0u, 9u);
  atomicAdd(w[7], 1u);
}
