// about: A product of a quantized matrix and a vector drops a step of its reduction. Its sizes must be multiples of others.
// unreached: yes
#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint THREADS = 32;
layout(constant_id = 1) const uint ROWS = 1;
struct Block { float scale; uint packed[16]; };
layout(binding = 0) readonly buffer A { Block a[]; };
layout(binding = 1) readonly buffer B { float b[]; };
layout(binding = 2) writeonly buffer D { float d[]; };
layout(push_constant) uniform Shape { uint columns, rows, strideB, strideD, heads, repeat; } p;
shared float partial[ROWS][THREADS];

void main() {
  uint me = gl_LocalInvocationID.x, first = ROWS * gl_WorkGroupID.x;
  if (p.columns % 128u != 0u || p.strideB < p.columns || first + ROWS > p.rows || p.heads % p.repeat != 0u) return;
  uint blocks = p.columns / 128u, batch = gl_WorkGroupID.y / p.repeat;
  float sums[ROWS];
  [[unroll]] for (uint r = 0; r < ROWS; r++) sums[r] = 0;
  for (uint word = me; word < 16u * blocks; word += THREADS)
    [[unroll]] for (uint r = 0; r < ROWS; r++) {
      uint at = (batch * p.rows + first + r) * blocks + word / 16u, bits = a[at].packed[word % 16u];
      [[unroll]] for (uint i = 0; i < 8; i++)
        sums[r] += a[at].scale * (float(bits >> 4u * i & 15u) - 8.0) * b[gl_WorkGroupID.y * p.strideB + 8u * word + i];
    }
  [[unroll]] for (uint r = 0; r < ROWS; r++) partial[r][me] = sums[r];
  barrier();
  for (uint reach = THREADS / 2u; reach > 0u; reach >>= 1) {
#ifdef FAULT
    if (me < reach && reach != 8u)
#else
    if (me < reach)
#endif
      [[unroll]] for (uint r = 0; r < ROWS; r++) partial[r][me] += partial[r][me + reach];
    barrier();
  }
  if (me == 0u) [[unroll]] for (uint r = 0; r < ROWS; r++) d[gl_WorkGroupID.y * p.strideD + first + r] = partial[r][0];
}
