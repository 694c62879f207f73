// A function returns one of three textures, from inside a loop and a switch.
Texture2D near : register(t0);
Texture2D middle : register(t1);
Texture2D far : register(t2);
SamplerState smooth : register(s3);
cbuffer Frame : register(b4) { int count; int mode; };

Texture2D pick() {
  for (int i = 0; i < (count & 7); i++) {
    switch ((mode + i) & 3) {
      case 1: if (i > 1) return near; break;
      case 2: return middle;
    }
  }
  return far;
}

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  Texture2D image = pick();
  return image.Sample(smooth, uv);
}
