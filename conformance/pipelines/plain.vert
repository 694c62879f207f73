#version 460
// An output of each kind: read, unread, constant, repeated, and repeated but interpolated otherwise.
invariant gl_Position;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 unread;
layout(location = 2) out vec3 tint;
layout(location = 3) out vec2 sameUv;
layout(location = 4) noperspective out vec2 screenUv;
layout(location = 5) flat out int layer;
layout(location = 6) out float sometimes;

void main() {
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  gl_Position = vec4(corner * 1.8 - 0.9, 0.0, 1.0) * (1.0 + corner.x);
  uv = sameUv = screenUv = corner * 3.0;
  unread = normalize(vec3(corner, 2.0));
  tint = vec3(0.25, 0.5, 2.0);
  layer = 3;
  sometimes = 1.0;
  if (gl_VertexIndex == 2) sometimes = 5.0;
}
