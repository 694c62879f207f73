// The step of a loop calls a function that takes a texture and may discard.
Texture2D mask : register(t0);
SamplerState pointSampler : register(s1);

float next(Texture2D image, float x) {
  float value = image.SampleLevel(pointSampler, x.xx, 0).r;
  if (value < 0) discard;
  return x + value + 1;
}

float4 main(float start : START) : SV_Target {
  float4 sum = 0;
  for (float x = start; x < 8; x = next(mask, x)) sum += x;
  return sum;
}
