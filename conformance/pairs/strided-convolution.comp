// about: A convolution forgets the dilation of its rows. Its shapes must agree, and its loops go round.
#version 450
layout(local_size_x_id = 0, local_size_y_id = 1) in;
layout(constant_id = 2) const int KERNEL = 3;
layout(constant_id = 3) const int ACTIVATION = 0;
layout(binding = 0) readonly buffer Given { vec4 given[]; };
layout(binding = 1) readonly buffer Weights { mat4 weights[]; };
layout(binding = 2) writeonly buffer Result { vec4 result[]; };
layout(push_constant) uniform Shape { int w, h, c, cstep, outW, outH, outC, outStep, stride, dilation, pad; } p;

void main() {
  ivec3 at = ivec3(gl_GlobalInvocationID);
  if (at.x >= p.outW || at.y >= p.outH || at.z >= p.outC) return;
  if (p.outW != (p.w + 2 * p.pad - p.dilation * (KERNEL - 1) - 1) / p.stride + 1 || p.cstep != p.w * p.h) return;
  vec4 sum = vec4(0);
  for (int z = 0; z < p.c; z++)
    for (int y = 0; y < KERNEL; y++)
      for (int x = 0; x < KERNEL; x++) {
#ifdef FAULT
        ivec2 from = at.xy * p.stride + ivec2(x * p.dilation, y) - p.pad;
#else
        ivec2 from = at.xy * p.stride + ivec2(x, y) * p.dilation - p.pad;
#endif
        if (from.x < 0 || from.y < 0 || from.x >= p.w || from.y >= p.h) continue;
        sum += weights[((at.z * p.c + z) * KERNEL + y) * KERNEL + x] * given[z * p.cstep + from.y * p.w + from.x];
      }
  if (ACTIVATION == 1) sum = max(sum, 0.0);
  if (ACTIVATION == 4) sum = 1.0 / (1.0 + exp(-sum));
  result[at.z * p.outStep + at.y * p.outW + at.x] = sum;
}
