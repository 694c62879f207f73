// about: An index into an array of buffers, which a function is given, loses NonUniform. Another use never had it.
#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer Table { uint entries[]; } tables[];
layout(binding = 1) buffer Words { uint w[]; };

uint look(uint which) {
#ifdef FAULT
  return tables[which].entries[3];
#else
  return tables[nonuniformEXT(which)].entries[3];
#endif
}

void main() {
  uint me = gl_GlobalInvocationID.x;
  w[me] = look(w[me] % 4u) + tables[gl_WorkGroupID.y].entries[0];
}
