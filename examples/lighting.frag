#version 450

// Forward shading of a normal-mapped metal or dielectric under a few point lights.

const float PI = 3.14159265;
const int MAX_LIGHTS = 8;
const bool SHOW_NORMALS = false;

layout(constant_id = 0) const bool ALPHA_TEST = true;

struct Light {
  vec3 position;
  float range;
  vec3 color;
  float intensity;
};

struct Surface {
  vec3 albedo;
  vec3 normal;
  float roughness;
  float metalness;
};

layout(set = 0, binding = 0) uniform Scene {
  vec3 eye;
  int lightCount;
  Light lights[MAX_LIGHTS];
} scene;
layout(set = 1, binding = 0) uniform sampler2D albedoMap;
layout(set = 1, binding = 1) uniform sampler2D normalMap;
layout(set = 1, binding = 2) uniform sampler2D materialMap;

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec4 worldTangent;
layout(location = 3) in vec2 uv;
layout(location = 0) out vec4 color;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }

vec3 mappedNormal() {
  vec3 n = normalize(worldNormal);
  vec3 t = normalize(worldTangent.xyz);
  mat3 frame = mat3(t, cross(n, t) * worldTangent.w, n);
  return normalize(frame * (texture(normalMap, uv).xyz * 2.0 - 1.0));
}

float falloff(Light light, float span) {
  if (span >= light.range) return 0.0;
  return square(saturate(1.0 - square(square(span / light.range)))) / (square(span) + 1.0);
}

vec3 reflectance(Surface surface, vec3 toEye, vec3 toLight) {
  float incidence = dot(surface.normal, toLight);
  if (incidence <= 0.0) return vec3(0.0);
  vec3 halfway = normalize(toEye + toLight);
  float alpha = square(surface.roughness);
  float alignment = saturate(dot(surface.normal, halfway));
  float distribution = square(alpha) / (PI * square(square(alignment) * (square(alpha) - 1.0) + 1.0));
  float facing = saturate(dot(surface.normal, toEye));
  float visibility = 0.5 / mix(2.0 * incidence * facing, incidence + facing, alpha);
  vec3 base = mix(vec3(0.04), surface.albedo, surface.metalness);
  vec3 fresnel = base + (1.0 - base) * pow(1.0 - saturate(dot(halfway, toEye)), 5.0);
  vec3 diffuse = surface.albedo * (1.0 - surface.metalness) / PI;
  return (diffuse + fresnel * distribution * visibility) * incidence;
}

void main() {
  vec4 albedo = texture(albedoMap, uv);
  Surface surface;
  surface.albedo = albedo.rgb;
  surface.normal = mappedNormal();
  surface.roughness = max(texture(materialMap, uv).g, 0.05);
  surface.metalness = texture(materialMap, uv).b;
  if (ALPHA_TEST && albedo.a < 0.5) discard;

  vec3 toEye = normalize(scene.eye - worldPosition);
  vec3 radiance = 0.03 * surface.albedo;
  for (int i = 0; i < min(scene.lightCount, MAX_LIGHTS); i++) {
    Light light = scene.lights[i];
    vec3 offset = light.position - worldPosition;
    float strength = light.intensity * falloff(light, length(offset));
    if (strength == 0.0) continue;
    radiance += reflectance(surface, toEye, normalize(offset)) * light.color * strength;
  }
  if (SHOW_NORMALS) radiance = surface.normal * 0.5 + 0.5;
  color = vec4(radiance / (radiance + 1.0), albedo.a);
}
