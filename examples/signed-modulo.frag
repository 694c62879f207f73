#version 450

// 300000000 % 2000000001 is 300000000, which is even, so the pixel is black. Folding the modulo as
// (a rem b + b) rem b overflows 32 bits, gives an odd number, and turns the pixel white.

layout(location = 0) out vec4 color;

void main() {
  int dividend = 300000000;
  uint remainder = uint(dividend % 2000000001);
  color = vec4(vec3(float(remainder % 2u)), 1.0);
}
