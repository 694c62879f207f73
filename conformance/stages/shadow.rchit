// kept: OpTraceRayKHR
#version 460
#extension GL_EXT_ray_tracing : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadInEXT vec4 radiance;
layout(location = 1) rayPayloadEXT bool isShadowed;
hitAttributeEXT vec2 barycentrics;

bool occluded(vec3 point) {
  isShadowed = true;
  traceRayEXT(scene, gl_RayFlagsTerminateOnFirstHitEXT, 0xffu, 0u, 0u, 1u, point, 0.01, vec3(0.0, 1.0, 0.0), 100.0, 1);
  return isShadowed;
}

void main() {
  if (occluded(gl_WorldRayOriginEXT + gl_HitTEXT * gl_WorldRayDirectionEXT)) return;
  radiance = vec4(barycentrics, 0.0, 1.0);
}
