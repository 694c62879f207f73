// about: Of two reads of one texture, with a sampler apart, one loses NonUniform.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D pictures[];
layout(binding = 1) uniform sampler filtering;
layout(binding = 2) uniform usampler2D materials;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  uint material = texelFetch(materials, ivec2(gl_FragCoord.xy), 0).r;
  colour = texture(nonuniformEXT(sampler2D(pictures[nonuniformEXT(material)], filtering)), uv);
#ifdef FAULT
  colour += texture(sampler2D(pictures[material], filtering), 2.0 * uv);
#else
  colour += texture(nonuniformEXT(sampler2D(pictures[nonuniformEXT(material)], filtering)), 2.0 * uv);
#endif
}
