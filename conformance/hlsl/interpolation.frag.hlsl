// The interpolation functions take an input's value, where SPIR-V wants its address.
struct Varyings { float4 color : COLOR0; float2 uv : TEXCOORD0; };

float4 main(Varyings input) : SV_Target {
  float2 shifted = EvaluateAttributeSnapped(input.uv, int2(1, 2));
  float2 swizzled = EvaluateAttributeAtSample(input.color.zx, 1);
  return EvaluateAttributeAtCentroid(input.color) + float4(shifted, swizzled);
}
