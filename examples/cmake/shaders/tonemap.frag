#version 450

layout(binding = 0) uniform sampler2D frame;
layout(push_constant) uniform Camera { float exposure; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

vec3 compress(vec3 light) { return light / (light + 1.0); }

void main() { colour = vec4(pow(compress(texture(frame, uv).rgb * exposure), vec3(1.0 / 2.2)), 1.0); }
