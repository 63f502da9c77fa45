// The types and enumerants of OpenGL ES, without its functions.
#pragma once

#ifndef GL_GLES_PROTOTYPES
#define GL_GLES_PROTOTYPES 0
#endif
#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
