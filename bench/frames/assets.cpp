#include "frames/assets.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace lanegl::frames {

Mesh ring(int segments, int sides, float thickness) {
    constexpr float turn = 2 * std::numbers::pi_v<float>;
    Mesh mesh;
    for (int segment = 0; segment <= segments; ++segment) {
        for (int side = 0; side <= sides; ++side) {
            const vec2 uv(float(segment) / float(segments), float(side) / float(sides));
            const float along = turn * float(segment % segments) / float(segments);
            const float around = turn * float(side % sides) / float(sides);
            const vec3 centre(std::cos(along), std::sin(along), 0);
            const vec3 normal = centre * std::cos(around) + vec3(0, 0, std::sin(around));
            const float ripple = 1 + 0.12f * std::sin(9 * along + 3 * around);
            mesh.vertices.push_back({centre + normal * thickness * ripple, normal, uv * vec2(3, 1)});
        }
    }
    const uint32_t row = sides + 1;
    for (int quad = 0; quad < segments * sides; ++quad)
        for (const uint32_t step : {0u, row, 1u, 1u, row, row + 1}) mesh.indices.push_back(quad + quad / sides + step);
    return mesh;
}

std::vector<uint32_t> ringStrips(int segments, int sides) {
    std::vector<uint32_t> indices;
    for (int segment = 0; segment < segments; ++segment) {
        for (int side = 0; side <= sides; ++side)
            for (const int row : {segment, segment + 1}) indices.push_back(row * (sides + 1) + side);
        indices.push_back(UINT32_MAX);
    }
    return indices;
}

Mesh card() {
    Mesh mesh{.vertices = {}, .indices = {0, 1, 2, 2, 1, 3}};
    for (const vec2 corner : {vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)})
        mesh.vertices.push_back({vec3(2.0f * corner - 1.0f, 0), vec3(0, 0, 1), corner / 4.0f});
    return mesh;
}

std::vector<vec4> scatter(int count, vec3 reach, float meanSize) {
    std::minstd_rand engine(count);
    const auto random = [&] { return std::uniform_real_distribution<float>(-1, 1)(engine); };
    std::vector<vec4> places(count);
    for (vec4& place : places)
        place = {reach.x * random(), reach.y * random(), reach.z * random(), meanSize * (1 + random() / 2)};
    return places;
}

Picture quilt(Size size) {
    constexpr int squares = 8;
    std::minstd_rand engine(1);
    Picture picture(size);
    uint8_t* byte = picture.rgba.data();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const vec2 at = vec2(x, y) / vec2(size.width, size.height) * float(squares);
            const int square = int(at.y) * squares + int(at.x) + 1, grain = int(engine() % 32);
            for (const int stride : {67, 101, 149}) *byte++ = uint8_t(40 + square * stride % 180 + grain);
            const vec2 out = at - vec2(int(at.x), int(at.y)) - 0.5f;
            *byte++ = uint8_t(255 * std::clamp(2 - 8 * (out.x * out.x + out.y * out.y), 0.0f, 1.0f));
        }
    }
    return picture;
}

}  // namespace lanegl::frames
