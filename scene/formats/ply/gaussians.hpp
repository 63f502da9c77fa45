// Gaussian splats in a PLY file.
#pragma once

#include "formats/ply/header.hpp"
#include "model/model.hpp"

namespace lanegl::scene::ply {

// As the code of Kerbl et al. writes them. Nothing, with nothing read, if the file holds something else.
std::optional<Model> readGaussians(BlockReader& blocks, const Header& header);
// Likewise, for the compressed PLY of PlayCanvas and SuperSplat.
std::optional<Model> readPackedGaussians(BlockReader& blocks, const Header& header);

// The properties f_rest_0 and so on, which have all of red's coefficients first.
struct HarmonicProperties {
    explicit HarmonicProperties(const Element& element);

    int degree = 0;
    std::vector<size_t> places;  // in the order of SplatColumns
};

}  // namespace lanegl::scene::ply
