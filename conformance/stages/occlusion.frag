// kept: OpRayQueryInitializeKHR OpRayQueryProceedKHR
// The two queries can share a variable, which a translator must then declare outside the loop.
#version 460
#extension GL_EXT_ray_query : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) in vec3 position;
layout(location = 1) flat in int rays;
layout(location = 0) out float light;

void main() {
  float open = 0.0;
  for (int i = 0; i < rays; i++) {
    rayQueryEXT around;
    rayQueryInitializeEXT(around, scene, 0u, 0xffu, position, 0.1, vec3(cos(float(i)), sin(float(i)), 1.0), 2.0);
    if (!rayQueryProceedEXT(around)) open += 1.0;
  }
  rayQueryEXT sun;
  rayQueryInitializeEXT(sun, scene, 0u, 0xffu, position, 0.1, vec3(0.0, 0.0, 1.0), 100.0);
  light = rayQueryProceedEXT(sun) ? 0.0 : open;
}
