// kept: OpControlBarrier
#version 460
layout(vertices = 3) out;
layout(location = 0) in float size[];
layout(location = 0) out float scaled[];

void publish(float value) { scaled[gl_InvocationID] = value; }

void main() {
  publish(size[gl_InvocationID] * 2.0);
  gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
  barrier();
  gl_TessLevelOuter[gl_InvocationID] = scaled[(gl_InvocationID + 1) % 3];
}
