// The enumerants of desktop OpenGL, for the few files below api/desktop that need any.
#pragma once

#include "kernels/gl.hpp"

#include <GL/gl.h>
#include <GL/glext.h>
