// kept: OpImageWrite OpAtomicUMax OpDemoteToHelperInvocation
#version 460
layout(binding = 0) uniform sampler2D mask;
layout(binding = 1, r32ui) uniform uimage2D depths;
layout(binding = 2, rgba8) uniform writeonly image2D copy;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec4 opaque(vec2 at) {
  vec4 texel = texture(mask, at);
  if (texel.a < 0.5) discard;
  return texel;
}

void main() {
  imageAtomicMax(depths, ivec2(gl_FragCoord.xy), uint(gl_FragCoord.z * 65535.0));
  vec4 texel = opaque(uv);
  imageStore(copy, ivec2(gl_FragCoord.xy), texel);
  color = texel;
}
