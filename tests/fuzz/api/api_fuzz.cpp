// Sequences of calls must do nothing that a sanitizer notices, and putting draws off must change no answer.
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "fuzz/api/sequence.hpp"

using namespace lanegl::test;

// The same few programs are linked again and again, so they get a cache, though not the user's.
extern "C" int LLVMFuzzerInitialize(int*, char*** arguments) {
    static const SequenceLimits limits;
    const std::filesystem::path cache = std::filesystem::absolute((*arguments)[0]).concat("_shader_cache");
    return setenv("LANEGL_SHADER_CACHE", cache.c_str(), 1);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const Transcript deferred = playSequence({data, size});
    if (!deferred.isRepeatable) return 0;
    const Transcript immediate = playWithoutDelay({data, size});
    if (immediate.isRepeatable && immediate.answers != deferred.answers) {
        std::fputs("The answers differ if each draw is finished at once.\n", stderr);
        std::abort();
    }
    return 0;
}
