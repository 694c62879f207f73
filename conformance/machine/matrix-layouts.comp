// about: A row-major matrix is read by rows, through a whole load and through one column.
// input: 0x3f800000 0x40000000 0x40400000 0x40800000 0x40a00000 0x40c00000 0x40e00000 0x41000000
// expect: 0x3f800000 0x40000000 0x40400000 0x40800000 0x40a00000 0x40c00000 0x40e00000 0x41000000 0x41a80000 0x422c0000 0x42960000 0x42ac0000 0x40000000 0x40800000 0x8
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint whole[]; };
layout(std430, set = 0, binding = 0) readonly buffer Matrices { layout(row_major) mat2 rows; mat2 columns; };

void main() {
  whole[14] = 0u;
  vec2 a = rows * vec2(1, 10), b = columns * vec2(1, 10), column = rows[whole.length() - 14];
  whole[8] = floatBitsToUint(a.x);
  whole[9] = floatBitsToUint(a.y);
  whole[10] = floatBitsToUint(b.x);
  whole[11] = floatBitsToUint(b.y);
  whole[12] = floatBitsToUint(column.x);
  whole[13] = floatBitsToUint(column.y);
  whole[14] = whole.length() - 7;
}
