#version 460
layout(triangles) in;
layout(location = 0) in float scaled[];
layout(location = 0) out float blend;

float weigh(vec3 weights) {
  float sum = 0.0;
  for (int i = 0; i < 3; i++) sum += weights[i] * scaled[i];
  return sum;
}

void main() {
  blend = weigh(gl_TessCoord);
  gl_Position = vec4(gl_TessCoord, 1.0);
}
