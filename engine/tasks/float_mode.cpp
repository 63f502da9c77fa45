#include "tasks/float_mode.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace lanegl {
namespace {

#ifdef __x86_64__
constexpr uint64_t ownMode = 0x9fc0;  // MXCSR: flush to zero, denormals are zero, every exception masked
uint64_t readMode() { return _mm_getcsr(); }
void writeMode(uint64_t mode) { _mm_setcsr(unsigned(mode)); }
#else
constexpr uint64_t ownMode = 1 << 24;  // FPCR: flush to zero
uint64_t readMode() {
    uint64_t mode;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
void writeMode(uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#endif

}  // namespace

FloatMode::FloatMode() : saved(readMode()) { writeMode(ownMode); }
FloatMode::~FloatMode() { writeMode(saved); }

}  // namespace lanegl
