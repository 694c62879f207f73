// about: Barriers order workgroup memory across subgroups.
// input: 0x5
// expect: 0x5 0x27a0
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

shared uint partial[64];

void main() {
  uint me = gl_LocalInvocationIndex;
  partial[me] = (gl_LocalInvocationID.x + 8u * gl_LocalInvocationID.y) * w[0] + 1u;
  for (uint reach = 32u; reach > 0u; reach >>= 1) {
    barrier();
    if (me < reach) partial[me] += partial[me + reach];
  }
  if (me == 0u) w[1] = partial[0];
}
