// Each of these prepares a file for assimp 5.2, and mends what assimp makes of it.
#pragma once

#include "formats/imported/message.hpp"

namespace lanegl::scene::importer {

using imported::Import;

Import importFbx(std::string_view file);
Import importCollada(std::string_view file);  // plain or zipped
Import import3mf(std::string_view file);
Import importOff(std::string_view file);
Import import3ds(std::string_view file);

}  // namespace lanegl::scene::importer
