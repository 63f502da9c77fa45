#include "cli/gltf/allowance.hpp"

namespace lanegl::cli::gltf {
namespace {

thread_local size_t* bytesLeft = nullptr;

}  // namespace

Allowance::Allowance(size_t& bytes) { bytesLeft = &bytes; }

Allowance::~Allowance() { bytesLeft = nullptr; }

// The linker's --wrap option sends calls of operator new(size_t) here. Replacing the operator would also reach the
// shared libraries, and clash with the sanitizers' own.
void* allocate(size_t bytes) asm("__real__Znwm");
void* allocateWithinAllowance(size_t bytes) asm("__wrap__Znwm");

void* allocateWithinAllowance(size_t bytes) {
    if (bytesLeft) {
        if (bytes > *bytesLeft) throw Allowance::Exceeded();
        *bytesLeft -= bytes;
    }
    return allocate(bytes);
}

}  // namespace lanegl::cli::gltf
