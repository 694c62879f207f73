// A method of a struct reads the resources that the struct holds.
Texture2D<float> heights : register(t0);
SamplerState linearSampler : register(s1);

struct Terrain {
  Texture2D<float> image;
  SamplerState state;
  float height(float2 place) { return image.SampleLevel(state, place, 0); }
};

float4 main(float2 place : POSITION) : SV_Position {
  Terrain terrain;
  terrain.image = heights;
  terrain.state = linearSampler;
  return float4(place, terrain.height(place), 1);
}
