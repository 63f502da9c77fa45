#include "kernels/isa.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

namespace lanegl {

std::string_view isaName(Isa isa) {
    constexpr std::string_view names[] = {"sse4.2", "avx2", "avx512", "neon"};
    return names[static_cast<int>(isa)];
}

std::vector<Isa> runnableIsas() {
#ifdef LANEGL_ONLY_ISA
    return {Isa::LANEGL_ONLY_ISA};
#else
    std::vector<Isa> isas;
    // The levels that cmake/isa.cmake builds for.
    if (__builtin_cpu_supports("x86-64-v2")) isas.push_back(Isa::Sse42);
    if (__builtin_cpu_supports("x86-64-v3")) isas.push_back(Isa::Avx2);
    if (__builtin_cpu_supports("x86-64-v4")) isas.push_back(Isa::Avx512);
    return isas;
#endif
}

Isa selectedIsa() {
    static const std::vector<Isa> runnable = runnableIsas();
    if (runnable.empty()) throw std::runtime_error("LaneGL needs a processor with SSE4.2");
    const char* wanted = std::getenv("LANEGL_ISA");
    if (!wanted || !*wanted) return runnable.back();

    std::string choices;
    for (const Isa isa : runnable) {
        if (isaName(isa) == wanted) return isa;
        choices.append(choices.empty() ? "" : ", ").append(isaName(isa));
    }
    throw std::runtime_error("LANEGL_ISA is '" + std::string(wanted) + "', but this processor runs: " + choices);
}

}  // namespace lanegl
