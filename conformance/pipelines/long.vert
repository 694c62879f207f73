#version 460
// `normal` and `tint` are handed through every stage: the first is never read, and the second is constant.
layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 normal;
layout(location = 2) out float tint;

void main() {
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  gl_Position = vec4(corner * 1.8 - 0.9, 0.0, 1.0) * (1.0 + corner.x);
  uv = corner;
  normal = normalize(vec3(corner, 2.0));
  tint = 0.5;
}
