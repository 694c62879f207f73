// about: The instance's address is never used, and a translator to HLSL could not read it.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
struct Instance { vec4 offset; vec4 scale; vec4 tint; uint64_t address; };
layout(binding = 0) readonly buffer Instances { Instance instances[]; };
layout(location = 0) in vec4 position;
layout(location = 0) out vec4 color;

void main() {
  Instance instance = instances[gl_InstanceIndex];
  gl_Position = position * instance.scale + instance.offset;
  color = instance.tint;
}
