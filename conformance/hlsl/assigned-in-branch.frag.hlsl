// A texture is set under one condition and read under another.
Texture2D detail : register(t0);
SamplerState linearSampler : register(s1);
cbuffer Choice : register(b2) { int quality; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  Texture2D image;
  if (quality > 0) image = detail;
  float4 color = uv.xyxy;
  if (quality > 1) color *= image.Sample(linearSampler, uv);
  return color;
}
