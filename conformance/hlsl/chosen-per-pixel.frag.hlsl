// Each pixel chooses its own texture and sampler, so the derivatives must be taken before the choice.
Texture2DArray grass : register(t0);
Texture2DArray rock : register(t1);
SamplerState smooth : register(s2);
SamplerState sharp : register(s3);

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  Texture2DArray ground = grass;
  SamplerState state = smooth;
  if (frac(uv.x * 37) > 0.5) ground = rock;
  if (uv.y > 0.3) state = sharp;
  return ground.Sample(state, float3(uv, 0)) + ground.SampleBias(state, float3(uv.yx, 0), 1.0);
}
