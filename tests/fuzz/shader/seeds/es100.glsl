attribute vec4 p; uniform mat3 m[3]; varying vec3 c;
void main() { for (int i = 0; i < 3; i++) c += m[i] * p.zyx; gl_Position = p; gl_PointSize = 2.; }
@precision mediump float; varying vec3 c; uniform sampler2D t;
struct S { vec2 a[2]; bool b; };
float f(inout S s) { s.a[1] = c.xy; return s.b ? 1. : (2., 3.); }
void main() { S s; if (f(s) > c.x) discard; gl_FragData[0] = texture2D(t, s.a[1], .5); }
