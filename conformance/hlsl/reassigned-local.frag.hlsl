// One local holds two textures in turn, and is live around a loop.
Texture2D first : register(t0);
Texture2D second : register(t1);
SamplerState pointSampler : register(s2);

float4 main(float2 uv : TEXCOORD0, nointerpolation int taps : TAPS) : SV_Target {
  Texture2D current = first;
  float4 sum = 0;
  for (int i = 0; i < taps; i++) sum += current.SampleLevel(pointSampler, uv + i, 0);
  current = second;
  return sum * current.Sample(pointSampler, uv);
}
