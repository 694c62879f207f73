// about: Two stores to storage images change places, and the images may be one.
#version 450
layout(local_size_x = 2, local_size_y = 2) in;
layout(binding = 0, rgba32f) uniform image2D near;
layout(binding = 1, rgba32f) uniform image2D far;
layout(push_constant) uniform Colours { vec4 a, b; };

void main() {
  ivec2 at = ivec2(gl_LocalInvocationID.xy);
#ifdef FAULT
  imageStore(far, at, b);
  imageStore(near, at, a);
#else
  imageStore(near, at, a);
  imageStore(far, at, b);
#endif
}
