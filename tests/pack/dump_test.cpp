#include "workshop.hpp"

namespace lanegl::test {
namespace {

using namespace std::string_view_literals;

TEST_CASE_METHOD(Workshop, "a raw buffer is dumped under the layout given", "[dump]") {
    write("raw", "\0\0\x80\x3f\0\0\0\x40\0\0\xc0\x3f\x7f\0\0\0\xff\x7f\xff\x3f"sv);

    CHECK(dump("raw", {.attributes = {"position=3,FLOAT,false,20,0", "normal = 4, gl.BYTE, true, 20, 12",
                                      "uv=2,GL_UNSIGNED_SHORT,true,20,16"}}) ==
          "[\n  {\"position\": [1, 2, 1.5], \"normal\": [1, 0, 0, 0], \"uv\": [0.49999237, 0.24998856]}\n]\n");
    CHECK(dump("raw", {.attributes = {"a=1,BYTE,integer,0,15"}, .first = 1, .count = 2}) ==
          "[\n  {\"a\": -1},\n  {\"a\": 127}\n]\n");
    CHECK(dump("raw", {.attributes = {"a=1,BYTE,false,0,0"}, .first = 20}) == "[\n]\n");
}

TEST_CASE_METHOD(Workshop, "values that JSON has no number for are strings", "[dump]") {
    write("raw", "\0\x7c\0\xfc\0\x7e"sv);

    CHECK(dump("raw", {.attributes = {"a=3,HALF_FLOAT,false,0,0"}}) ==
          "[\n  {\"a\": [\"Infinity\", \"-Infinity\", \"NaN\"]}\n]\n");
}

TEST_CASE_METHOD(Workshop, "a long dump packs to the same bytes", "[dump]") {
    std::string json = "[";
    for (int i = 0; i < 2500; ++i)
        json += (i ? "," : "") + std::string(R"({"a": [)") + std::to_string(i / 7.0) + R"(, 1e-40], "b": 3e38})";
    pack(json + "]");

    pack(dump(), {.output = "again.bin"});

    CHECK(read("out.bin").size() == 2500 * 12);
    CHECK((read("again.bin") == read("out.bin")));
}

TEST_CASE_METHOD(Workshop, "a layout that does not fit the buffer is refused", "[dump]") {
    write("raw", "0123456789");
    const auto refusal = [&](const cli::pack::DumpOptions& options, const std::string& message) {
        CHECK_THROWS_WITH(dump("raw", options), EndsWith(message));
    };
    refusal({.attributes = {"a=1,SHORT,false,0,0"}, .first = 6}, "--first is 6, but there are 5 vertices");
    refusal({}, "so describe the vertices with --attribute");
    refusal({.attributes = {"a=3,FLOAT"}}, "as in normal=4,BYTE,true,20,12");
    refusal({.attributes = {"a=3,FLOAT,false,0,0"}}, R"("a" needs 12 bytes at offset 0, but the file has 10)");
    refusal({.attributes = {"a=5,BYTE,false,0,0"}}, "size must be 1 to 4, not 5");
    refusal({.attributes = {"a=1,BYTE,false,-4,0"}}, "stride must be a whole number, 0 or more, not '-4'");
    refusal({.attributes = {"a=1,BYTE,false,0,0", "a=1,BYTE,false,0,1"}}, "the name is used twice");
    refusal({.attributes = {"a=1,SHORT,false,0,0"}, .first = 4, .count = 2},
            "2 vertices from number 4 are asked for, but there are 5");
}

TEST_CASE_METHOD(Workshop, "a damaged layout file is refused at its fault", "[dump]") {
    const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
        {"lanegl-vertex-layout", "other", R"(whose "format" is "lanegl-vertex-layout")"},
        {R"("version": 1)", R"("version": 2)", "the layout has version 2, but this LaneGL reads version 1"},
        {"out.bin", "../out.bin", "it lies outside the model's folder"},
        {R"("byteLength": 12)", R"("byteLength": 16)", "out.bin: has 12 bytes, but the layout describes 16"},
        {R"("vertexCount": 3)", R"("vertexCount": 4)", "attributes[0] has 4 elements, but the buffer holds 3"},
        {R"("stride": 4)", R"("stride": 0)", "stride must be 1 to 255"},
        {R"("size": 1)", R"("size": 4294967297)", "attributes[0].size must be 1 to 4"},
        {"normalized", "normalised",
         "attributes[0].normalised is not one of name, size, type, normalized, integer, offset"},
        {R"("offset")", R"("integer": true, "offset")", "attributes[0]: FLOAT cannot be read as integer"},
        {R"("first": 0)", R"("first": 1)", "draws[0] needs 4 vertices, but there are 3"},
        {R"("first": 0)", R"("first": 0, "first": 1)", "draws[0].first is given twice"},
        {R"("draws")", R"("indices": {"type": "UNSIGNED_INT", "offset": 4, "count": 3}, "draws")",
         "indices has 3 elements, but the buffer holds 2"},
    }));
    pack(R"([{"a": 1}, {"a": 2}, {"a": 3}])");
    std::string layout = read("out.layout.json");
    write("out.layout.json", layout.replace(layout.find(from), from.size(), to));

    CHECK_THROWS_WITH(dump("out.layout.json"), EndsWith(message));
}

}  // namespace
}  // namespace lanegl::test
