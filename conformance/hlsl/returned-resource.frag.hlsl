// A constant argument decides which texture a function returns.
Texture2D day : register(t0);
Texture2D night : register(t1);
SamplerState linearSampler : register(s2);

struct Sky { Texture2D image; float gain; };

Sky choose(bool dark) {
  Sky sky;
  sky.gain = 2;
  sky.image = night;
  if (dark) return sky;
  sky.image = day;
  return sky;
}

float4 read(Sky sky, float2 uv) { return sky.gain * sky.image.Sample(linearSampler, uv); }

float4 main(float2 uv : TEXCOORD0) : SV_Target { return read(choose(true), uv) - read(choose(false), uv); }
