#version 450

// Counts an image's pixels by log luminance, for automatic exposure: first within the workgroup, then globally.

const uint BINS = 256u;
const float DARKEST = -10.0;
const float BRIGHTEST = 6.0;

layout(local_size_x = 16, local_size_y = 16) in;
layout(set = 0, binding = 0, rgba16f) readonly uniform image2D frame;
layout(set = 0, binding = 1) buffer Histogram { uint counts[BINS]; } histogram;

shared uint localCounts[BINS];

float luminance(vec3 rgb) { return dot(rgb, vec3(0.2126, 0.7152, 0.0722)); }

float unlerp(float low, float high, float x) { return clamp((x - low) / (high - low), 0.0, 1.0); }

uint binOf(vec3 rgb) {
  float level = luminance(rgb);
  if (level < exp2(DARKEST)) return 0u;
  return uint(unlerp(DARKEST, BRIGHTEST, log2(level)) * float(BINS - 2u)) + 1u;
}

void main() {
  uint own = gl_LocalInvocationIndex;
  localCounts[own] = 0u;
  barrier();

  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (all(lessThan(pixel, imageSize(frame)))) atomicAdd(localCounts[binOf(imageLoad(frame, pixel).rgb)], 1u);
  barrier();

  if (localCounts[own] != 0u) atomicAdd(histogram.counts[own], localCounts[own]);
}
