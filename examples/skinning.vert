#version 450
#extension GL_EXT_control_flow_attributes : require

// Blends four joints for each vertex, and passes on what lighting.frag needs.

layout(set = 0, binding = 1) uniform Camera { mat4 viewProjection; } camera;
layout(set = 2, binding = 0) readonly buffer Skeleton { mat4 joints[]; } skeleton;
layout(push_constant) uniform Instance {
  mat4 model;
  uint firstJoint;
  uint isSkinned;
} instance;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 texCoord;
layout(location = 4) in uvec4 jointIndices;
layout(location = 5) in vec4 jointWeights;

layout(location = 0) out vec3 worldPosition;
layout(location = 1) out vec3 worldNormal;
layout(location = 2) out vec4 worldTangent;
layout(location = 3) out vec2 uv;

mat4 pose() {
  if (instance.isSkinned == 0u) return mat4(1.0);
  mat4 blended = mat4(0.0);
  [[unroll]] for (int i = 0; i < 4; i++) {
    blended += skeleton.joints[instance.firstJoint + jointIndices[i]] * jointWeights[i];
  }
  return blended;
}

vec3 turn(mat4 transform, vec3 direction) { return normalize(mat3(transform) * direction); }

void main() {
  mat4 toWorld = instance.model * pose();
  vec4 world = toWorld * vec4(position, 1.0);
  worldPosition = world.xyz;
  worldNormal = turn(toWorld, normal);
  worldTangent = vec4(turn(toWorld, tangent.xyz), tangent.w);
  uv = texCoord;
  gl_Position = camera.viewProjection * world;
}
