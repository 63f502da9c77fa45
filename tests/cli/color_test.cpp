#include "cli/support/color.hpp"

#include "support/catch.hpp"

namespace lanegl::cli::test {
namespace {

TEST_CASE("colours are written as in CSS", "[background]") {
    CHECK(parseColor("#336699") == Rgba8{0x33, 0x66, 0x99, 0xFF});
    CHECK(parseColor("Ab01cD80") == Rgba8{0xAB, 0x01, 0xCD, 0x80});
    CHECK(parseColor("#f80") == Rgba8{0xFF, 0x88, 0x00, 0xFF});
    CHECK(parseColor("transparent") == Rgba8{0, 0, 0, 0});
    CHECK(parseColor("green") == Rgba8{0, 128, 0, 255});
    CHECK(parseColor("RebeccaPurple") == Rgba8{0x66, 0x33, 0x99, 0xFF});
    for (const char* text : {"", "#", "#12", "#12345", "#1234567", "#12345g", "#-1-1-1", "#1122334455", "mauve"})
        CHECK_FALSE(parseColor(text));
}

}  // namespace
}  // namespace lanegl::cli::test
