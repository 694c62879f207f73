// Sampling offsets come from the counters of loops that are not marked, and from a table.
Texture2D image : register(t0);
SamplerState smooth : register(s1);
static const int2 TAPS[2] = { int2(2, -1), int2(-3, 1) };

float4 tap(Texture2D source, float2 uv, int2 by) {
  return source.Sample(smooth, uv, by);
}

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  float4 sum = 0;
  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= y; x++) sum += tap(image, uv, int2(x, y));
  }
  for (int i = 0; i < 2; i++) sum += tap(image, uv, TAPS[i]);
  return sum;
}
