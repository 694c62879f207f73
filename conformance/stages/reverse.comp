// Lengths and offsets that follow a workgroup size which the pipeline chooses.
// env: vulkan1.1
#version 450
layout(local_size_x_id = 0) in;
layout(set = 0, binding = 0) buffer Data { uint words[]; };
shared uint tile[gl_WorkGroupSize.x];

void main() {
  tile[gl_LocalInvocationIndex] = words[gl_GlobalInvocationID.x];
  barrier();
  words[gl_GlobalInvocationID.x] = tile[gl_WorkGroupSize.x - 1 - gl_LocalInvocationIndex];
}
