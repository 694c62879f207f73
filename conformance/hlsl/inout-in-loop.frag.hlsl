// A struct with a resource is copied in and out on every trip of a loop.
Texture2D heights : register(t0);
SamplerState linearSampler : register(s1);

struct Walker { Texture2D image; float2 place; };

void advance(inout Walker walker) { walker.place += walker.image.SampleLevel(linearSampler, walker.place, 0).xy; }

float4 main(float2 uv : TEXCOORD0, nointerpolation int steps : STEPS) : SV_Target {
  Walker walker;
  walker.image = heights;
  walker.place = uv;
  for (int i = 0; i < steps; i++) {
    if (walker.place.x < 1) advance(walker);
  }
  return walker.place.xyxy;
}
