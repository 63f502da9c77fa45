// assimp 5.2 reads past the ends of Collada's arrays wherever a file tells it to.
#pragma once

#include "importer/xml.hpp"

namespace lanegl::scene::importer {

// Lowers each accessor's count to what its array holds, so that assimp's check of a vertex's index is a true one.
void fitAccessors(const Xml& xml);

// Refuses a skin that names a joint or a weight that it lacks. Drops the weights of joint -1, the bind shape, at which
// assimp would stop reading. The accessors must fit.
void checkSkins(const Xml& xml);

}  // namespace lanegl::scene::importer
