// The fetch library alone: packs floats into 20-byte vertices and reads them back, with no renderer.
#include <array>
#include <cstddef>
#include <cstdio>
#include <lanegl/fetch.hpp>
#include <vector>

namespace fetch = lanegl::fetch;

// Size, type, normalized, stride and offset, as vertexAttribPointer takes them.
constexpr fetch::Attribute position{3, fetch::FLOAT, false, 20, 0};
constexpr fetch::Attribute normal{4, fetch::BYTE, true, 20, 12};
constexpr fetch::Attribute texCoord{2, fetch::UNSIGNED_SHORT, true, 20, 16};

void print(const char* label, const std::vector<float>& values) {
    std::printf("%s:", label);
    for (const float value : values) std::printf(" %g", value);
    std::printf("\n");
}

int main() {
    const fetch::Range both{.first = 0, .count = 2};
    std::vector<std::byte> buffer(40);
    fetch::encode(position, buffer, both, std::array<float, 6>{1, 2, 1.5, 4, 5, 6});
    fetch::encode(normal, buffer, both, std::array<float, 6>{1, 0, 0, 0, -0.6f, 0.8f}, {.components = 3});
    fetch::encode(texCoord, buffer, both, std::array<float, 4>{0.5, 0.25, 1, 0});

    std::vector<float> values(6);
    fetch::decode(position, buffer, both, values, {.planar = true});
    print("positions, as xxyyzz", values);
    fetch::decodeIndexed(normal, buffer, std::array{1U, 0U}, values, {.components = 3});
    print("normals 1 and 0", values);
    fetch::decode(texCoord, buffer, both, values, {.components = 3});
    print("texture coordinates, as vec3", values);

    try {
        fetch::decode(texCoord, buffer, {.first = 0, .count = 3}, values);
    } catch (const fetch::Error& error) {
        std::printf("refused: %s\n", error.what());
    }
}
