#version 460
// No later stage reads `weight`, but a neighbour in the patch does.
layout(vertices = 3) out;
layout(location = 0) in vec2 inUv[];
layout(location = 1) in vec3 inNormal[];
layout(location = 2) in float inTint[];
layout(location = 0) out vec2 uv[];
layout(location = 1) out vec3 normal[];
layout(location = 2) out float tint[];
layout(location = 3) out float weight[];
layout(location = 4) patch out float total;

void main() {
  gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
  uv[gl_InvocationID] = inUv[gl_InvocationID];
  normal[gl_InvocationID] = inNormal[gl_InvocationID];
  tint[gl_InvocationID] = inTint[gl_InvocationID];
  weight[gl_InvocationID] = inUv[gl_InvocationID].x + 2.0 * inUv[gl_InvocationID].y;
  barrier();
  if (gl_InvocationID != 0) return;
  total = weight[1] + weight[2];
  gl_TessLevelInner[0] = gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = 3.0;
}
