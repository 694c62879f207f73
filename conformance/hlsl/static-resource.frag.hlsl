// A static variable holds a resource from one function to another.
Texture2D albedo : register(t0);
SamplerState linearSampler : register(s1);

struct State { Texture2D image; float gain; };
static State state;

void prepare() {
  state.image = albedo;
  state.gain = 2;
}

float4 shade(float2 uv) { return state.gain * state.image.Sample(linearSampler, uv); }

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  prepare();
  return shade(uv);
}
