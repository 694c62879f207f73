#version 460
// It blends the three corners.
layout(triangles) in;
layout(location = 0) in vec2 inUv[];
layout(location = 1) in vec3 inNormal[];
layout(location = 2) in float inTint[];
layout(location = 4) patch in float total;
layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 normal;
layout(location = 2) out float tint;

void main() {
  gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) * gl_TessCoord;
  uv = mat3x2(inUv[0], inUv[1], inUv[2]) * gl_TessCoord * total;
  normal = mat3(inNormal[0], inNormal[1], inNormal[2]) * gl_TessCoord;
  tint = inTint[0];
}
