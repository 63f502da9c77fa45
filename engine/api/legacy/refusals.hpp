// Programs of the fixed-function era seldom look at glGetError, so what the subset lacks is also said aloud.
#pragma once

#include <string>

#include "kernels/gl.hpp"

namespace lanegl::legacy {

// `what` completes "the program used ...", and must not depend on a value that the program can vary.
[[noreturn]] void refuse(const std::string& what, GLenum error = GL_INVALID_OPERATION);

// INVALID_ENUM, for an enumerant that the compatibility profile has and the subset lacks. Capabilities and others pass.
void refuseIfAbsent(GLenum enumerant);

// INVALID_ENUM, with a sentence if it is one of those, or such a capability.
[[noreturn]] void refuseEnum(const char* argument, GLenum enumerant);

// Whether it is a capability that cannot be enabled here.
bool isAbsentCapability(GLenum enumerant);

}  // namespace lanegl::legacy
