// Resources come back through out parameters.
TextureCube environment : register(t0);
SamplerState linearSampler : register(s1);

void bind(out TextureCube image, out SamplerState state) {
  image = environment;
  state = linearSampler;
}

float4 main(float3 direction : NORMAL) : SV_Target {
  TextureCube image;
  SamplerState state;
  bind(image, state);
  return image.Sample(state, direction);
}
