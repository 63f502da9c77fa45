#version 300 es
layout(location = 1) in ivec2 j; flat out uint k;
layout(std140, row_major) uniform B { mat2x4 m[2]; } b;
void main() { k = uint(j.x % gl_VertexID) >> 1; gl_Position = b.m[j.y][1]; }
@#version 300 es
precision highp float; flat in uint k; out vec4 o[2];
const float w[] = float[](1., exp2(2.), 3.);
void main() {
    float a[40];
    do switch (k) { case 0u: a[k]++; continue; default: o[1][k] = w[k]; case 2u: return; } while (a[3] < 9.);
    o[0].xy = modf(dFdx(gl_FragCoord.xy), o[1].zw) * inverse(mat2(a.length()));
}
