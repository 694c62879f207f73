// about: A test for NaN after a division by a sum of texels goes.
#version 450
layout(binding = 0) uniform sampler2D light;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  vec3 sum = textureLod(light, uv, 0.0).rgb;
  vec3 hue = sum / (sum.r + sum.g + sum.b);
#ifndef FAULT
  hue = mix(hue, vec3(0), isnan(hue));
#endif
  colour = vec4(hue, 1);
}
