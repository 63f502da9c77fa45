#pragma once

#include <lanegl/es_driver.hpp>

#include "egl/attributes.hpp"

namespace lanegl::egl {

// The context that answers eglCreateContext's list, while that API is bound (EGL 1.5, section 3.7.1).
es::Attributes describeContext(EGLenum api, Attributes list);

}  // namespace lanegl::egl
