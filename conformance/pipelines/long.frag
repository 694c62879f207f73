#version 460
// The end of a pipeline of five stages.
layout(location = 0) in vec2 uv;
layout(location = 2) in float tint;
layout(location = 3) in float order;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(uv, order, tint); }
