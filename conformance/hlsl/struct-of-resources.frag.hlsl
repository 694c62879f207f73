// A texture and its sampler travel together in a local struct.
Texture2D albedo : register(t0);
SamplerState linearSampler : register(s1);

struct Map { Texture2D image; SamplerState state; float2 scale; };

float4 read(Map map, float2 uv) { return map.image.Sample(map.state, uv * map.scale); }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  Map map;
  map.image = albedo;
  map.state = linearSampler;
  map.scale = float2(2, 3);
  return read(map, uv);
}
