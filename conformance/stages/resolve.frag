// The loop computes the number of the sample, which a translator must carry to the fetch.
#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(set = 0, binding = 0) uniform texture2DMS scene;
layout(location = 0) flat in int tries;
layout(location = 0) out vec4 color;

void main() {
  int chosen = 0;
  for (int i = 0; i < tries; i++) chosen = (chosen + i) & 3;
  color = texelFetch(scene, ivec2(gl_FragCoord.xy), chosen);
}
