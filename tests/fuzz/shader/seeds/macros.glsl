#version 100
#extension GL_EXT_frag_depth : enable
#pragma STDGL invariant(all)
#define TWICE(f, x) f(f(x))
#define HALF(x) ((x) / \
2)
#if defined(GL_ES) && TWICE(HALF, 0x10) << 1 == 010 || !defined A
#line 7 __FILE__
const int n = __LINE__; /* and */ // more
#elif ~1 % 2
#error no
#else
#undef HALF
#endif
void main() {}
@void main() {}
