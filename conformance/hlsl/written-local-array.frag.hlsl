// A local array is written and read at run-time indices, and holds elements and whole resources alike.
Texture2D atlas[4] : register(t0);
Texture2D blank : register(t4);
SamplerState smooth : register(s5);
cbuffer Frame : register(b6) { uint from; uint to; };

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  Texture2D layers[3];
  for (uint i = 0; i < 3; i++) layers[i] = atlas[3 - i];
  layers[to % 3] = blank;
  return layers[from % 3].Sample(smooth, uv);
}
