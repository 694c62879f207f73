// about: A load moves above a store to another binding, which may be the same buffer.
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Source { float source[]; };
layout(binding = 1) buffer Target { float target[]; };
layout(binding = 2) buffer Sums { float sums[]; };
layout(binding = 3) readonly buffer Weights { float weights[]; };

void main() {
  uint me = gl_GlobalInvocationID.x;
#ifdef FAULT
  float old = source[me];
  target[me] = 2.0 * weights[me];
#else
  target[me] = 2.0 * weights[me];
  float old = source[me];
#endif
  sums[me] = old + 1.0;
}
