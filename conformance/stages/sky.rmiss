#version 460
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec4 radiance;

void paint(out vec4 color, float height) { color = mix(vec4(1.0), vec4(0.4, 0.6, 1.0, 1.0), height); }

void main() { paint(radiance, gl_WorldRayDirectionEXT.y); }
