#pragma once

#include <cstddef>
#include <new>

namespace lanegl::cli::gltf {

// Draco allocates whatever the counts deep inside its data ask for, and has no limit of its own. While an Allowance
// lives, what statically linked code gets from operator new on this thread is taken from `bytes`.
class Allowance {
public:
    struct Exceeded : std::bad_alloc {};

    explicit Allowance(size_t& bytes);
    Allowance(const Allowance&) = delete;
    Allowance& operator=(const Allowance&) = delete;
    ~Allowance();
};

}  // namespace lanegl::cli::gltf
