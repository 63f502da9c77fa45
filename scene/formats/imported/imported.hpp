// The formats that assimp reads, in the program that scene/importer builds.
#pragma once

#include "formats/source.hpp"
#include "model/model.hpp"

namespace lanegl::scene::imported {

Model readFbx(Source& source);
Model readCollada(Source& source);
Model read3mf(Source& source);
Model readOff(Source& source);
Model read3ds(Source& source);

}  // namespace lanegl::scene::imported
