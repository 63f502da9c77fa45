// Random calls in every dialect give the same answers, whatever else differs.
#include <cfenv>
#include <future>

#include "robustness/helpers.hpp"
#include "support/catch.hpp"

namespace lanegl::test {

TEST_CASE_METHOD(Sequences, "putting draws off changes no answer") {
    CHECK(differences(playWithoutDelay, 0) == "none");
}

TEST_CASE_METHOD(Sequences, "putting draws off changes no answer in many more sequences", "[.long]") {
    CHECK(differences(playWithoutDelay, 100000, 3000) == "none");
}

TEST_CASE_METHOD(Sequences, "the caller's rounding mode and traps neither matter nor change") {
    const int rounding = GENERATE(FE_UPWARD, FE_TOWARDZERO);
    bool hasChanged = false;
    const Play withOddMode = [&](auto bytes) {
        std::feclearexcept(FE_ALL_EXCEPT);
        std::fesetround(rounding);
        feenableexcept(rounding == FE_UPWARD ? 0 : FE_ALL_EXCEPT);
        const int traps = fegetexcept();  // few AArch64 processors have any
        const auto look = [&] {
            hasChanged |=
                std::fegetround() != rounding || fegetexcept() != traps || std::fetestexcept(FE_ALL_EXCEPT) != 0;
        };
        Transcript transcript = playSequence(bytes, [&](Context&) { look(); });
        look();
        std::fesetenv(FE_DFL_ENV);
        return transcript;
    };
    CHECK(differences(withOddMode, 2000 + rounding) == "none");
    CHECK_FALSE(hasChanged);
}

TEST_CASE_METHOD(Sequences, "contexts on many threads at once answer as they do alone") {
    const ScopedVariable threads("LANEGL_THREADS", "4");
    std::vector<std::future<std::string>> results(8);
    for (unsigned thread = 0; thread < results.size(); ++thread)
        results[thread] = std::async(std::launch::async, differences, playPlainly, 9000 + 100 * thread, 25);
    for (auto& result : results) CHECK(result.get() == "none");
}

}  // namespace lanegl::test
