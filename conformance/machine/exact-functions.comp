// about: Functions with one right answer: splitting, rounding, packing and bit fields.
// input: 0x40300000 0xc2200000 0x3fc00000 0xf0ff00 0xfffffff9
// expect: 0x40300000 0xc2200000 0x3fc00000 0xf0ff00 0xfffffff9 0x3f400000 0x40000000 0xbf200000 0x6 0x40000000 0x42400000 0x3e004180 0xffffffff 0xff0f00 0x17 0xfffffffd 0xf0fa00
#version 450
layout(local_size_x = 1) in;
layout(std430, set = 0, binding = 0) buffer Words { uint w[]; };

void main() {
  float a = uintBitsToFloat(w[0]), b = uintBitsToFloat(w[1]), c = uintBitsToFloat(w[2]), whole;
  int exponent;
  w[5] = floatBitsToUint(modf(a, whole));
  w[6] = floatBitsToUint(whole);
  w[7] = floatBitsToUint(frexp(b, exponent));
  w[8] = exponent;
  w[9] = floatBitsToUint(roundEven(c));
  w[10] = floatBitsToUint(ldexp(c, exponent - 1));
  w[11] = packHalf2x16(vec2(a, c));
  w[12] = bitfieldExtract(int(w[3]), 8, 8);
  w[13] = bitfieldReverse(w[3]);
  w[14] = findMSB(w[3]);
  w[15] = int(w[4]) / (exponent - 4);
  w[16] = bitfieldInsert(w[3], 0xau, 8, 4);
}
