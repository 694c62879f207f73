// about: A texture read moves into a branch on the pixel's row, which divides a quad at only one place.
#version 450
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(0);
#ifdef FAULT
  if (gl_FragCoord.y > 301.0) colour = texture(picture, uv);
#else
  vec4 texel = texture(picture, uv);
  if (gl_FragCoord.y > 301.0) colour = texel;
#endif
}
