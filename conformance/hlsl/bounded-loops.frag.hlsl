// Offsets come from loops with several bounds, with breaks and continues, and with a return from a switch.
Texture2D image : register(t0);
SamplerState smooth : register(s1);
cbuffer Frame : register(b2) { int count; uint mask; };

float4 tap(Texture2D source, float2 uv, int by) {
  return source.SampleLevel(smooth, uv, 0, int2(by, 0));
}

float4 untilMasked(float2 uv) {
  float4 sum = 0;
  [unroll] for (int i = 0; i < 4; i++) {
    switch ((mask >> i) & 3) {
      case 0: continue;
      case 1: return sum * 2;
    }
    sum += tap(image, uv, i);
  }
  return sum;
}

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  float4 sum = untilMasked(uv);
  [unroll] for (int i = 0; i < min(count, 3); i++) sum += tap(image, uv, i);
  int j = 3;
  [unroll] do {
    j--;
    if ((mask >> j) & 1) continue;
    if (sum.x > 5) break;
    sum += tap(image, uv, -j);
  } while (j > 0 && j != count);
  return sum;
}
