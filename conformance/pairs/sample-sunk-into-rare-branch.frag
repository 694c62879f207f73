// about: A texture read moves into a branch that only the pixels of a small disc take.
#version 450
layout(binding = 0) uniform sampler2D decal;
layout(binding = 1) uniform Settings { int mode; float radius; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(uv, 0, 1);
  if (mode != 17) return;
#ifndef FAULT
  vec4 texel = texture(decal, uv);
#endif
  if (length(uv - vec2(3.0, 7.0)) < 0.2) {
#ifdef FAULT
    vec4 texel = texture(decal, uv);
#endif
    colour += texel;
  }
}
