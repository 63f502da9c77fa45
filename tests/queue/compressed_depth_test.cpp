// A shadow map whose tiles keep triangles, beside one that has a colour attachment too, and so always holds texels.
#include <set>

#include "kernels/gl.hpp"
#include "pipeline/canvas.hpp"
#include "statistics.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

constexpr int side = 600, wholeTiles = 9 * 9;

// Each pixel shows a hash of the texels that it has looked up.
constexpr const char* lookingShader = R"(#version 300 es
    precision highp float;
    uniform highp sampler2D map;
    uniform vec2 step;
    out vec4 result;
    void main() {
        vec2 at = gl_FragCoord.xy * step;
        float fetched = texelFetch(map, ivec2(at.yx), int(gl_FragCoord.x) / 30 % 2).r;
        uint bits = floatBitsToUint(texture(map, at / 600.0).r) * 31u + floatBitsToUint(fetched);
        result = vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
    })";

class ShadowMaps {
public:
    explicit ShadowMaps(GLenum format) {
        for (Map* map : {&compressible, &plain}) {
            gl.bindFramebuffer(GL_FRAMEBUFFER, map->framebuffer = gl.createFramebuffer());
            map->texture = attachNew(format, GL_DEPTH_ATTACHMENT);
        }
        attachNew(GL_R8, GL_COLOR_ATTACHMENT0);
    }

    void forBoth(const auto& change) {
        gl.useProgram(drawing);
        for (const Map* map : {&compressible, &plain}) {
            gl.bindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
            gl.bindTexture(GL_TEXTURE_2D, map->texture);
            change();
        }
    }

    // From slivers to triangles that reach far past the map, in several draws.
    void draw(unsigned seed, bool clears = true) {
        forBoth([&] {
            Random random(seed);
            const bool isReversed = random.oneIn(2);
            gl.viewport(1, 1, side - 2, side - 2);
            gl.enable(GL_DEPTH_TEST);
            gl.enable(GL_POLYGON_OFFSET_FILL);
            gl.depthFunc(isReversed ? GL_GEQUAL : GL_LESS);
            gl.clearDepth(isReversed ? 0.1f : 1);
            if (clears) gl.clear(GL_DEPTH_BUFFER_BIT);
            for (const auto& [reach, triangles] : {std::pair(3000.0f, 2), {200, 30}, {20, 800}, {2, 2000}}) {
                std::vector<Vertex> vertices;
                for (int i = 0; i < triangles; ++i) {
                    const float x = random.real(0, side), y = random.real(0, side);
                    for (int corner = 0; corner < 3; ++corner)
                        vertices.push_back(canvas.at(x + random.real(-reach, reach), y + random.real(-reach, reach),
                                                     random.real(0, 1)));
                }
                gl.polygonOffset(random.real(-2, 2), random.real(-9, 9));
                canvas.draw(GL_TRIANGLES, vertices);
            }
        });
    }

    // With a picture of that size.
    void requireAlike(int size) {
        const std::vector<uint8_t> expected = lookAt(plain, size);
        REQUIRE(std::set(expected.begin(), expected.end()).size() > 200);
        REQUIRE(difference(lookAt(compressible, size), expected, size) == "none");
    }

    Canvas canvas{side, false};
    Context& gl = canvas.gl;

private:
    struct Map {
        WebGLFramebuffer framebuffer;
        WebGLTexture texture;
    };

    WebGLTexture attachNew(GLenum format, GLenum attachment) {
        const WebGLTexture texture = gl.createTexture();
        gl.bindTexture(GL_TEXTURE_2D, texture);
        gl.texStorage2D(GL_TEXTURE_2D, 1, format, side, side);
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            gl.texParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
        gl.framebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
        return texture;
    }

    std::vector<uint8_t> lookAt(const Map& map, int size) {
        gl.bindFramebuffer(GL_FRAMEBUFFER, nullptr);
        gl.bindTexture(GL_TEXTURE_2D, map.texture);
        gl.useProgram(looking);
        gl.uniform2f(gl.getUniformLocation(looking, "step"), float(side) / float(size), float(side) / float(size));
        gl.viewport(0, 0, size, size);
        gl.disable(GL_DEPTH_TEST);
        canvas.draw(GL_TRIANGLES, {{{-1, -1, 0, 1}}, {{3, -1, 0, 1}}, {{-1, 3, 0, 1}}});
        return readPixels(gl, size, size);
    }

    const WebGLProgram drawing = canvas.useFragmentShader(flatColorShader),
                       looking = canvas.useFragmentShader(lookingShader);
    Map compressible, plain;
};

// The second frame is the first that knows how few lookups there are.
void drawTwoFrames(ShadowMaps& maps, unsigned seed) {
    maps.draw(seed);
    maps.requireAlike(40);
    maps.draw(seed + 1);
}

}  // namespace

TEST_CASE("compressed depth has the texels that drawing gives") {
    ShadowMaps maps(GENERATE(GL_DEPTH_COMPONENT24, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F));
    for (unsigned seed = 0; seed < 6; seed += 2) {
        drawTwoFrames(maps, seed);
        maps.requireAlike(side);
    }
}

TEST_CASE("compressed depth becomes texels for whatever else uses it") {
    ShadowMaps maps(GL_DEPTH24_STENCIL8);
    Context& gl = maps.gl;
    drawTwoFrames(maps, 7);
    SECTION("more draws") { maps.draw(9, false); }
    SECTION("an upload") {
        const std::vector<uint32_t> texels(900, 0x80000000);
        maps.forBoth([&] {
            gl.texSubImage2D(GL_TEXTURE_2D, 0, 50, 50, 30, 30, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, texels);
        });
    }
    SECTION("a pass with colour") {
        maps.forBoth([&] {
            gl.bindRenderbuffer(GL_RENDERBUFFER, gl.createRenderbuffer());
            gl.renderbufferStorage(GL_RENDERBUFFER, GL_R8, side, side);
            gl.framebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                       gl.getParameter(GL_RENDERBUFFER_BINDING));
        });
        maps.draw(9, false);
    }
    maps.requireAlike(side);
}

TEST_CASE("a small picture of a shadow map, and then a large one", "[.alone]") {
    reportStatisticsToParent();
    ShadowMaps maps(GL_DEPTH_COMPONENT24);
    drawTwoFrames(maps, 1);
    maps.requireAlike(side);
    maps.draw(3);
    maps.requireAlike(side);
}

TEST_CASE("depth is compressed only after a frame that has looked up little of it", "[native]") {
    CHECK(statisticsOfTestAlone("a small picture of a shadow map*").at("tiles of depth compressed") == wholeTiles);
}

}  // namespace lanegl::test
