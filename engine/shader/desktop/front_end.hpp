// Desktop GLSL 1.10 to 3.30.
#pragma once

namespace lanegl {

struct DesktopFrontEnd;

// For ShaderRules::desktop.
extern const DesktopFrontEnd desktopFrontEnd;

}  // namespace lanegl
