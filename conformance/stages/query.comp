// kept: OpRayQueryInitializeKHR OpRayQueryProceedKHR OpRayQueryConfirmIntersectionKHR OpMemoryBarrier OpControlBarrier
#version 460
#extension GL_EXT_ray_query : require
layout(local_size_x = 8) in;
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) buffer Distances { float distances[]; };
shared float nearest[8];

float shoot(vec3 origin) {
  rayQueryEXT query;
  rayQueryInitializeEXT(query, scene, 0u, 0xffu, origin, 0.0, vec3(0.0, 0.0, 1.0), 100.0);
  while (rayQueryProceedEXT(query)) rayQueryConfirmIntersectionEXT(query);
  return rayQueryGetIntersectionTEXT(query, true);
}

void main() {
  nearest[gl_LocalInvocationIndex] = shoot(vec3(gl_GlobalInvocationID));
  memoryBarrierShared();
  barrier();
  distances[gl_GlobalInvocationID.x] = nearest[7u - gl_LocalInvocationIndex];
}
