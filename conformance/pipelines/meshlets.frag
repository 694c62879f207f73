#version 460
// It reads one input for each primitive.
#extension GL_EXT_mesh_shader : require
layout(location = 0) in vec2 uv;
layout(location = 2) perprimitiveEXT in float shade;
layout(location = 4) in float tint;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(uv, shade, tint); }
