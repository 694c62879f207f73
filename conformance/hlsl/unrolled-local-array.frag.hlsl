// Only unrolling tells which element of a local array of textures is meant.
Texture2D red : register(t0);
Texture2D green : register(t1);
Texture2D blue : register(t2);
SamplerState linearSampler : register(s3);

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  Texture2D layers[3];
  layers[0] = red;
  layers[1] = green;
  layers[2] = blue;
  float4 sum = 0;
  [unroll] for (int i = 0; i < 3; i++) sum += layers[i].Sample(linearSampler, uv);
  return sum;
}
