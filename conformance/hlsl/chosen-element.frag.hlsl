// Two branches choose different elements of one array.
Texture2D atlas[4] : register(t0);
SamplerState linearSampler : register(s4);
cbuffer Choice : register(b5) { int page; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  Texture2D image;
  if (page > 3) image = atlas[0];
  else image = atlas[page];
  return image.Sample(linearSampler, uv);
}
