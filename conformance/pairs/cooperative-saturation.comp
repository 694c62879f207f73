// about: A product of matrices of bytes no longer saturates.
#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Bytes { uvec4 bytes[]; };
layout(binding = 1) buffer Sums { int sums[]; };

void main() {
  coopmat<int8_t, gl_ScopeSubgroup, 16, 32, gl_MatrixUseA> a;
  coopmat<int8_t, gl_ScopeSubgroup, 32, 16, gl_MatrixUseB> b;
  coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> c;
  coopMatLoad(a, bytes, 0, 2, gl_CooperativeMatrixLayoutRowMajor);
  coopMatLoad(b, bytes, 32, 2, gl_CooperativeMatrixLayoutColumnMajor);
  coopMatLoad(c, sums, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
#ifdef FAULT
  c = coopMatMulAdd(a, b, c);
#else
  c = coopMatMulAdd(a, b, c, gl_MatrixOperandsSaturatingAccumulation);
#endif
  coopMatStore(c, sums, 256, 16, gl_CooperativeMatrixLayoutRowMajor);
}
