// about: A texture read moves below a discard that takes part of the quad away.
#version 450
#extension GL_EXT_terminate_invocation : require
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform sampler2D mask;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  float alpha = texture(mask, uv).a;
#ifndef FAULT
  vec4 texel = texture(albedo, uv);
#endif
  if (alpha < 0.1) terminateInvocation;
#ifdef FAULT
  vec4 texel = texture(albedo, uv);
#endif
  colour = texel;
}
