#include "reference/shading.hpp"

namespace lanegl::test {
namespace {

constexpr int patternSize = 4;
constexpr int levelCount = 7, greyPerLevel = 40;

const std::vector<uint8_t>& pattern() {
    static const std::vector<uint8_t> texels = [] {
        Random random(1);
        std::vector<uint8_t> bytes(size_t(4) * patternSize * patternSize);
        for (uint8_t& byte : bytes) byte = uint8_t(random.between(0, 255));
        return bytes;
    }();
    return texels;
}

// Section 3.8.10.2: LINEAR and REPEAT. A channel changes by at most 1 from a texel to the next.
Color samplePattern(Interval s, Interval t) {
    const double doubt = (s.width() + t.width()) / 2 * patternSize + 1.5 / 255;
    const double u = std::fmod(s.middle(), 1) * patternSize - 0.5, v = std::fmod(t.middle(), 1) * patternSize - 0.5;
    const double left = std::floor(u), bottom = std::floor(v);
    Color color;
    for (int channel = 0; channel < 4; ++channel) {
        const auto texel = [&](double i, double j) {
            const auto wrapped = [](double index) { return int(index + 2 * patternSize) % patternSize; };
            return pattern()[4 * (wrapped(j) * patternSize + wrapped(i)) + channel] / 255.0;
        };
        const auto row = [&](double j) { return std::lerp(texel(left, j), texel(left + 1, j), u - left); };
        color[channel] = Interval(std::lerp(row(bottom), row(bottom + 1), v - bottom)).widened(doubt);
    }
    return color;
}

// The differences of the varying's first two channels within a pixel's quad, from either row or column of it.
struct Slopes {
    std::array<Interval, 2> perX, perY;
};

Slopes slopesAt(const Shape& shape, int column, int row) {
    std::array<Color, 4> quad;
    for (int i = 0; i < 4; ++i)
        quad[i] = shape.colorAround((column & ~1) + (i & 1) + 0.5, (row & ~1) + (i >> 1) + 0.5, 0);
    Slopes slopes;
    for (int i = 0; i < 2; ++i) {
        slopes.perX[i] = either(quad[1][i] - quad[0][i], quad[3][i] - quad[2][i]);
        slopes.perY[i] = either(quad[2][i] - quad[0][i], quad[3][i] - quad[1][i]);
    }
    return slopes;
}

// Each level is one grey, so a lookup shows the level of detail. Section 3.8.10.1 bounds the scale factor.
Interval sampleLevels(const Slopes& slopes) {
    const Interval mostU = greater(slopes.perX[0].magnitude(), slopes.perY[0].magnitude());
    const Interval mostV = greater(slopes.perX[1].magnitude(), slopes.perY[1].magnitude());
    const auto grey = [](double scale) {
        return std::clamp<double>(std::log2(scale) + (levelCount - 1) + 2, 0, levelCount - 1) * greyPerLevel / 255;
    };
    return Interval(grey(greater(mostU, mostV).low), grey((mostU + mostV).high)).widened(4.0 / 255);
}

const char* bodyOf(Material material) {
    switch (material) {
        case Material::Smooth: return "result = smoothColor;";
        case Material::Flat: return "result = gl_FrontFacing ? flatColor : 1.0 - flatColor;";
        case Material::Centroid: return "result = centroidColor;";
        case Material::Textured: return "result = texture(pattern, smoothColor.xy * 1.5) * flatColor;";
        case Material::Mipmapped: return "result = vec4(texture(levels, smoothColor.xy * 4.0).r, smoothColor.gba);";
        case Material::Slopes: return "result = 0.5 + 4.0 * vec4(dFdx(smoothColor.xy), dFdy(smoothColor.xy));";
        case Material::Place:
            return "result = vec4(fract(gl_FragCoord.xy / 8.0), gl_FragCoord.z, gl_FragCoord.w / 2.0);";
        case Material::Discards: return "if (smoothColor.r < smoothColor.g) discard; result = smoothColor;";
        case Material::WritesDepth: return "gl_FragDepth = smoothColor.b; result = flatColor;";
        case Material::Sprite: return "result = vec4(gl_PointCoord, smoothColor.ba);";
    }
    return "";
}

}  // namespace

std::string fragmentShaderOf(Material material) {
    return std::string(R"(#version 300 es
        precision highp float;
        uniform highp sampler2D pattern, levels;
        flat in vec4 flatColor;
        in vec4 smoothColor;
        centroid in vec4 centroidColor;
        out vec4 result;
        void main() {)") +
           bodyOf(material) + "}";
}

void makeTextures(Context& gl) {
    const auto upload = [&](int level, int size, const std::vector<uint8_t>& texels) {
        gl.texImage2D(Gl::TEXTURE_2D, level, Gl::RGBA, size, size, 0, Gl::RGBA, Gl::UNSIGNED_BYTE, texels);
    };
    gl.bindTexture(Gl::TEXTURE_2D, gl.createTexture());
    upload(0, patternSize, pattern());
    gl.texParameteri(Gl::TEXTURE_2D, Gl::TEXTURE_MIN_FILTER, Gl::LINEAR);

    gl.activeTexture(Gl::TEXTURE1);
    gl.bindTexture(Gl::TEXTURE_2D, gl.createTexture());
    for (int level = 0, size = 1 << (levelCount - 1); size > 0; ++level, size /= 2)
        upload(level, size, std::vector<uint8_t>(size_t(4) * size * size, uint8_t(level * greyPerLevel)));
    gl.texParameteri(Gl::TEXTURE_2D, Gl::TEXTURE_MIN_FILTER, Gl::LINEAR_MIPMAP_LINEAR);
}

Fragment shade(Material material, const Shape& shape, int column, int row, bool isFront, int samples) {
    const double x = column + 0.5, y = row + 0.5;
    const auto [red, green, blue, alpha] = shape.vertices[2].color;
    const Color flat = {red, green, blue, alpha};
    const Color smooth = shape.colorAround(x, y, material == Material::Centroid && samples > 1 ? 0.5 : 0);
    switch (material) {
        case Material::Smooth:
        case Material::Centroid: return {smooth};
        case Material::Flat: return {isFront ? flat : Color{1 - red, 1 - green, 1 - blue, 1 - alpha}};
        case Material::Textured: {
            const Color texel = samplePattern(smooth[0] * 1.5, smooth[1] * 1.5);
            return {{texel[0] * red, texel[1] * green, texel[2] * blue, texel[3] * alpha}};
        }
        case Material::Mipmapped:
            return {{sampleLevels(slopesAt(shape, column, row)), smooth[1], smooth[2], smooth[3]}};
        case Material::Slopes: {
            const auto [perX, perY] = slopesAt(shape, column, row);
            return {{perX[0] * 4 + 0.5, perX[1] * 4 + 0.5, perY[0] * 4 + 0.5, perY[1] * 4 + 0.5}};
        }
        case Material::Place: {
            const double radius = shape.blurAt(x, y);
            // The specification leaves open whether gl_FragCoord.z includes the polygon offset.
            return {{std::fmod(x, 8) / 8, std::fmod(y, 8) / 8,
                     shape.depth.around(x, y, radius) + either(shape.depthOffset, 0),
                     (shape.weights[0] + shape.weights[1] + shape.weights[2]).around(x, y, radius) * 0.5}};
        }
        case Material::Discards: return {smooth, isPositive(smooth[0] - smooth[1])};
        case Material::WritesDepth: return {flat, Verdict::Yes, smooth[2]};
        case Material::Sprite:
            return {{shape.pointCoord[0].around(x, y, shape.blur), shape.pointCoord[1].around(x, y, shape.blur),
                     smooth[2], smooth[3]}};
    }
    return {};
}

}  // namespace lanegl::test
