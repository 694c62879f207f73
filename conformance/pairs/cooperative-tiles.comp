// about: A product of matrices whose shape and workgroup the host sets reads one factor by rows instead of by columns.
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint M = 16;
layout(constant_id = 2) const uint N = 8;
layout(constant_id = 3) const uint K = 16;
layout(binding = 0) readonly buffer A { float16_t a[]; };
layout(binding = 1) readonly buffer B { float16_t b[]; };
layout(binding = 2) writeonly buffer D { float d[]; };
layout(push_constant) uniform Shape { uint rows, columns, depth; float scale; } p;
shared float16_t staged[N * K];

void main() {
  uint row = (gl_WorkGroupID.x * gl_NumSubgroups + gl_SubgroupID) * M, column = gl_WorkGroupID.y * N;
  if (p.depth % K != 0 || column + N > p.columns) return;
  coopmat<float, gl_ScopeSubgroup, M, N, gl_MatrixUseAccumulator> sum = coopmat<float, gl_ScopeSubgroup, M, N, gl_MatrixUseAccumulator>(0.0);
  for (uint k = 0; k < p.depth; k += K) {
    for (uint i = gl_LocalInvocationIndex; i < N * K; i += gl_WorkGroupSize.x) staged[i] = b[(column + i / K) * p.depth + k + i % K];
    barrier();
    coopmat<float16_t, gl_ScopeSubgroup, M, K, gl_MatrixUseA> left;
    coopmat<float16_t, gl_ScopeSubgroup, K, N, gl_MatrixUseB> right;
    coopMatLoad(left, a, row * p.depth + k, p.depth, gl_CooperativeMatrixLayoutRowMajor);
#ifdef FAULT
    coopMatLoad(right, staged, 0, N, gl_CooperativeMatrixLayoutRowMajor);
#else
    coopMatLoad(right, staged, 0, K, gl_CooperativeMatrixLayoutColumnMajor);
#endif
    sum = coopMatMulAdd(left, right, sum);
    barrier();
  }
  for (int i = 0; i < sum.length(); i++) sum[i] = max(sum[i], 0.0);
  if (row + M <= p.rows) coopMatStore(sum * p.scale, d, row * p.columns + column, p.columns, gl_CooperativeMatrixLayoutRowMajor);
}
