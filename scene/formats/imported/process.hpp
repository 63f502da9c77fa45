// Runs lanegl-import. On a damaged file, assimp may crash, hang or take all the memory, so it has a process to itself.
#pragma once

#include <string>

#include "model/shared_bytes.hpp"

namespace lanegl::scene::imported {

// The program's answer to a file. If it gives none, an Error says what became of it.
SharedBytes runImporter(const std::string& format, const SharedBytes& file);

}  // namespace lanegl::scene::imported
