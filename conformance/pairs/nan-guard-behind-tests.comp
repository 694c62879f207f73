// about: A test that is false for NaN is turned round, where only the difference of equal inputs makes a NaN.
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Points { vec4 points[]; };
layout(push_constant) uniform Settings { uint count, mode; };

void main() {
  uint me = gl_GlobalInvocationID.x;
  if (me >= count || mode != 6u) return;
  vec3 a = clamp(points[2u * me].xyz, -10.0, 10.0), b = clamp(points[2u * me + 1u].xyz, -10.0, 10.0);
  float facing = normalize(a - b).y;
#ifdef FAULT
  points[2u * me].w = facing < 0.25 ? 0.0 : facing;
#else
  points[2u * me].w = facing >= 0.25 ? facing : 0.0;
#endif
}
