#version 460
// It picks a weight at run time, so all three are read.
layout(location = 0) in Surface { vec2 uv; vec3 normal; float fog; mat2 turn; } surface;
layout(location = 5, component = 2) in vec2 high;
layout(location = 6) in float weights[3];
layout(location = 9) in vec4 whole;
layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(surface.turn * surface.uv + high, weights[int(gl_FragCoord.x) % 3] + whole.y, surface.fog);
}
