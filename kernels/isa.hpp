// The instruction sets that kernels are built for, and how a caller reaches the kernels of one.
#pragma once

#include <string_view>
#include <vector>

namespace lanegl {

enum class Isa { Sse42, Avx2, Avx512, Neon };

// The name that LANEGL_ISA takes.
std::string_view isaName(Isa isa);

// 32-bit lanes in one vector register.
constexpr int laneCount(Isa isa) { return isa == Isa::Avx512 ? 16 : isa == Isa::Avx2 ? 8 : 4; }

// What this processor can run, slowest first.
std::vector<Isa> runnableIsas();

// The ISA that LANEGL_ISA names now, or else the fastest. Throws std::runtime_error if this processor cannot run it.
Isa selectedIsa();

// Each folder of kernels specializes this for its table of functions, in a .simd.cpp file. It is the only symbol that
// such a file exports. Everything else there is a private copy, constant tables included: do not compare addresses.
template <class Table, Isa isa>
const Table& kernelsBuiltFor();

template <class Table>
const Table& kernels([[maybe_unused]] Isa isa) {
#ifdef LANEGL_ONLY_ISA
    return kernelsBuiltFor<Table, Isa::LANEGL_ONLY_ISA>();
#else
    if (isa == Isa::Avx512) return kernelsBuiltFor<Table, Isa::Avx512>();
    if (isa == Isa::Avx2) return kernelsBuiltFor<Table, Isa::Avx2>();
    return kernelsBuiltFor<Table, Isa::Sse42>();
#endif
}

}  // namespace lanegl
