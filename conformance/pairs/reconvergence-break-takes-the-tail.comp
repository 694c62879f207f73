// about: A subgroup operation after a loop moves to where each invocation leaves it.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Words { uint w[]; };

void main() {
  uint me = gl_LocalInvocationIndex, total;
  for (uint trip = 0u;; trip++) {
    if (trip >= (w[me] & 3u)) {
#ifdef FAULT
      total = subgroupMax(trip);
#endif
      break;
    }
  }
#ifndef FAULT
  total = subgroupMax(w[me] & 3u);
#endif
  w[me] = total;
}
