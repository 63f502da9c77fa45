// The texture targets, lookups and sampler state of OpenGL 3.3.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "canvas.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

using Color = std::array<float, 4>;
constexpr int side = Canvas::side, pixelCount = side * side;

GLuint bindNew(GLenum target) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    return texture;
}

void setFilters(GLenum target, GLint minify, GLint magnify) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, minify);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, magnify);
}

void setWraps(GLenum target, GLint wrap) {
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(target, axis, wrap);
}

GLint levelParameter(GLenum target, GLenum name, GLint level = 0) {
    GLint answer = -1;
    glGetTexLevelParameteriv(target, level, name, &answer);
    return answer;
}

// 1, 2, 3 and so on.
std::vector<float> counting(size_t count) {
    std::vector<float> values(count);
    std::iota(values.begin(), values.end(), 1.0f);
    return values;
}

// Binds a framebuffer of floats, and a program that writes the expression of the sampler `t` and the pixel `p`.
void useLookup(const std::string& samplerType, const std::string& expression) {
    GLuint framebuffer = 0, renderbuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &renderbuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, side, side);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    useShaders(coveringVertexShader, "uniform " + samplerType + " t; out vec4 color;" +
                                         "void main() { vec2 p = floor(gl_FragCoord.xy); color = vec4(" + expression +
                                         "); }");
}

std::vector<Color> readColors() {
    std::vector<Color> colors(pixelCount);
    glReadPixels(0, 0, side, side, GL_RGBA, GL_FLOAT, colors.data());
    return colors;
}

std::vector<Color> lookUpEach(const std::string& samplerType, const std::string& expression) {
    useLookup(samplerType, expression);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return readColors();
}

Color lookUp(const std::string& samplerType, const std::string& expression) {
    return lookUpEach(samplerType, expression)[0];
}

// A mipmapped texture of one channel, which filters as section 3.8.11 says.
struct BorderedTexture {
    static constexpr float border = -3;
    std::vector<std::vector<float>> levels;

    static int sizeAt(int level) { return 6 >> level; }

    explicit BorderedTexture(GLenum target) {
        bindNew(target);
        std::mt19937 random(1);
        for (int level = 0; level < 3; ++level) {
            const int size = sizeAt(level);
            std::vector<float>& texels = levels.emplace_back(size * size * size);
            std::ranges::generate(texels, [&] { return float(random() % 16) / 16; });
            if (target == GL_TEXTURE_3D)
                glTexImage3D(target, level, GL_R32F, size, size, size, 0, GL_RED, GL_FLOAT, texels.data());
            else
                glTexImage2D(target, level, GL_R32F, size, size, 0, GL_RED, GL_FLOAT, texels.data());
        }
        setWraps(target, GL_CLAMP_TO_BORDER);
        glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, Color{border, 5, 5, 5}.data());
    }

    float filtered(int level, std::span<const float> point, bool isLinear) const {
        const int size = sizeAt(level);
        float sum = 0;
        for (int corner = 0; corner < (isLinear ? 1 << point.size() : 1); ++corner) {
            float weight = 1;
            int index = 0;
            bool isInside = true;
            for (int axis = int(point.size()) - 1; axis >= 0; --axis) {
                const float position = point[axis] * float(size) - (isLinear ? 0.5f : 0);
                const int texel = int(std::floor(position)) + (corner >> axis & 1);
                if (isLinear) weight *= 1 - std::abs(position - float(texel));
                isInside &= texel >= 0 && texel < size;
                index = index * size + texel;
            }
            sum += weight * (isInside ? levels[level][index] : border);
        }
        return sum;
    }
};

}  // namespace

TEST_CASE_METHOD(CoreCanvas, "1D textures and their arrays are filtered along one axis", "[textures]") {
    bindNew(GL_TEXTURE_1D);
    glTexStorage1D(GL_TEXTURE_1D, 3, GL_R32F, 4);
    glTexSubImage1D(GL_TEXTURE_1D, 0, 0, 4, GL_RED, GL_FLOAT, counting(4).data());
    glGenerateMipmap(GL_TEXTURE_1D);
    setFilters(GL_TEXTURE_1D, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR);
    CHECK(lookUp("sampler1D",
                 "textureProj(t, vec2(1, 2)).r, textureGrad(t, 0.25, 0.5, 0.0).r,"
                 "texelFetchOffset(t, 1, 0, 2).r, textureSize(t, 1)") == Color{2.5, 1.5, 4, 2});

    bindNew(GL_TEXTURE_1D_ARRAY);
    glTexImage2D(GL_TEXTURE_1D_ARRAY, 0, GL_R32F, 2, 3, 0, GL_RED, GL_FLOAT, counting(6).data());
    glTexSubImage2D(GL_TEXTURE_1D_ARRAY, 0, 1, 1, 1, 2, GL_RED, GL_FLOAT, Color{10, 20}.data());
    glGenerateMipmap(GL_TEXTURE_1D_ARRAY);
    CHECK(
        lookUp("sampler1DArray", "texture(t, vec2(0.5, 1.2)).r, texelFetch(t, ivec2(0, 2), 1).r, textureSize(t, 1)") ==
        Color{6.5, 12.5, 1, 3});
    std::vector<float> texels(6);
    glGetTexImage(GL_TEXTURE_1D_ARRAY, 0, GL_RED, GL_FLOAT, texels.data());
    CHECK(texels == std::vector<float>{1, 2, 3, 10, 5, 20});
    CHECK(levelParameter(GL_TEXTURE_1D_ARRAY, GL_TEXTURE_HEIGHT, 1) == 3);
}

TEST_CASE_METHOD(CoreCanvas, "a rectangle's coordinates count texels", "[textures]") {
    bindNew(GL_TEXTURE_RECTANGLE);
    glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_R32F, 3, 2, 0, GL_RED, GL_FLOAT, counting(6).data());
    CHECK(lookUp("sampler2DRect", "texture(t, vec2(1.5, 1)).r, texelFetch(t, ivec2(2, 1)).r, textureSize(t)") ==
          Color{3.5, 6, 3, 2});

    // Some whole numbers come back short when they are divided by these widths and multiplied again.
    setFilters(GL_TEXTURE_RECTANGLE, GL_NEAREST, GL_NEAREST);
    useLookup("sampler2DRect", "texture(t, vec2(p.y * 16.0 + p.x, 0))");
    for (int width = pixelCount + 1; width < pixelCount + 40; ++width) {
        glTexImage2D(GL_TEXTURE_RECTANGLE, 0, GL_R32F, width, 1, 0, GL_RED, GL_FLOAT, counting(width).data());
        glDrawArrays(GL_TRIANGLES, 0, 3);
        CHECK(std::ranges::equal(readColors(), counting(pixelCount), {}, [](Color color) { return color[0]; }));
    }

    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_S, GL_REPEAT);
    CHECK(glGetError() == GL_INVALID_ENUM);
    glTexImage2D(GL_TEXTURE_RECTANGLE, 1, GL_R32F, 1, 1, 0, GL_RED, GL_FLOAT, nullptr);
    CHECK(glGetError() == GL_INVALID_VALUE);
    glGenerateMipmap(GL_TEXTURE_RECTANGLE);
    CHECK(glGetError() == GL_INVALID_ENUM);
}

TEST_CASE_METHOD(CoreCanvas, "each draw sees a buffer texture as it was at the call", "[textures]") {
    const int texels = GENERATE(4, 1 << 18);  // a write copies the one, and waits for the other
    bindNew(GL_TEXTURE_BUFFER);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32F, makeBuffer(GL_TEXTURE_BUFFER, counting(texels)));
    useLookup("samplerBuffer", "texelFetch(t, textureSize(t) - 1).r, textureSize(t), 0, 0");
    const auto drawColumn = [](int x) {
        glViewport(x, 0, 1, side);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    };
    drawColumn(0);
    const float written = -1;
    glBufferSubData(GL_TEXTURE_BUFFER, (texels - 1) * sizeof written, sizeof written, &written);
    drawColumn(1);
    glBufferData(GL_TEXTURE_BUFFER, 7 * sizeof(float) + 1, counting(8).data(), GL_STATIC_DRAW);
    drawColumn(2);

    const std::vector<Color> colors = readColors();
    CHECK(colors[0] == Color{float(texels), float(texels)});
    CHECK(colors[1] == Color{written, float(texels)});
    CHECK(colors[2] == Color{7, 7});
    CHECK(levelParameter(GL_TEXTURE_BUFFER, GL_TEXTURE_WIDTH) == 7);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGB8, 0);
    CHECK(glGetError() == GL_INVALID_ENUM);
}

TEST_CASE_METHOD(CoreCanvas, "texelFetch reads each sample of each layer", "[textures]") {
    const GLuint texture = bindNew(GL_TEXTURE_2D_MULTISAMPLE_ARRAY);
    glTexImage3DMultisample(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, 4, GL_R32F, side, side, 3, GL_TRUE);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const GLuint program =
        useShaders(coveringVertexShader, "uniform float value; out vec4 color; void main() { color = vec4(value); }");
    glEnable(GL_SAMPLE_MASK);
    for (int index = 0; index < 12; ++index) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, index / 4);
        glSampleMaski(0, 1 << index % 4);
        glUniform1f(glGetUniformLocation(program, "value"), float(index));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glDisable(GL_SAMPLE_MASK);

    const auto colors =
        lookUpEach("sampler2DMSArray", "texelFetch(t, ivec3(p, int(p.x) / 4), int(p.x) % 4).r, textureSize(t)");
    for (int index = 0; index < 12; ++index) CHECK(colors[index] == Color{float(index), side, side, 3});
    CHECK(levelParameter(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_SAMPLES) == 4);
}

TEST_CASE_METHOD(CoreCanvas, "a multisample texture's storage cannot be given again", "[textures]") {
    bindNew(GL_TEXTURE_2D_MULTISAMPLE);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA, 3, 2, GL_FALSE);
    CHECK(glGetError() == GL_INVALID_ENUM);
    glTexStorage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 3, 2, GL_FALSE);
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 5, 5, GL_TRUE);
    CHECK(glGetError() == GL_INVALID_OPERATION);
    CHECK(levelParameter(GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_WIDTH) == 3);
    CHECK(levelParameter(GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_FIXED_SAMPLE_LOCATIONS) == GL_FALSE);
}

TEST_CASE_METHOD(CoreCanvas, "every filter weighs the border as it would a texel", "[textures]") {
    const GLenum target = GENERATE(GL_TEXTURE_2D, GL_TEXTURE_3D);
    const bool isVolume = target == GL_TEXTURE_3D;
    const BorderedTexture texture(target);
    useLookup(isVolume ? "sampler3D" : "sampler2D",
              std::string("textureLod(t, (vec3(p, mod(p.x + 3.0 * p.y, 16.0)) * 0.11 - 0.335).") +
                  (isVolume ? "xyz" : "xy") + ", mod(p.x + p.y, 7.0) * 0.4 - 0.4)");
    for (const GLint minify : {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST}) {
        setFilters(target, minify, GL_NEAREST);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        const std::vector<Color> colors = readColors();
        for (int pixel = 0; pixel < pixelCount; ++pixel) {
            const int x = pixel % side, y = pixel / side;
            const auto coordinate = [](int step) { return float(step) * 0.11f - 0.335f; };
            const std::array point = {coordinate(x), coordinate(y), coordinate((x + 3 * y) % 16)};
            float lod = std::max(float((x + y) % 7 - 1) * 0.4f, 0.0f);
            const bool isLinear = lod > 0 && minify != GL_NEAREST_MIPMAP_LINEAR;
            if (minify == GL_LINEAR_MIPMAP_NEAREST) lod = std::round(lod);
            const auto level = [&](int step) {
                return texture.filtered(std::min(int(lod) + step, 2), std::span(point).first(2 + isVolume), isLinear);
            };
            CAPTURE(target, minify, x, y, colors[pixel]);
            REQUIRE(std::abs(colors[pixel][0] - std::lerp(level(0), level(1), lod - std::floor(lod))) < 0.002);
            REQUIRE((colors[pixel][1] == 0 && colors[pixel][3] == 1));
        }
    }
}

TEST_CASE_METHOD(CoreCanvas, "a border has the type and range of its texture", "[textures]") {
    bindNew(GL_TEXTURE_2D);
    setWraps(GL_TEXTURE_2D, GL_CLAMP_TO_BORDER);
    setFilters(GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, 1, 1, 0, GL_RGBA, GL_FLOAT, Color{}.data());
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, Color{-1, 2, 1, 0}.data());
    CHECK(lookUp("sampler2D", "textureOffset(t, vec2(0.5), ivec2(0, 1))") == Color{0, 1, 1, 1});

    const std::array<GLint, 4> integers = {-5, 70000, 3, -9};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32I, 1, 1, 0, GL_RGBA_INTEGER, GL_INT, nullptr);
    glTexParameterIiv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, integers.data());
    CHECK(lookUp("isampler2D", "texture(t, vec2(2))") == Color{-5, 70000, 3, -9});
    std::array<GLint, 4> answer{};
    glGetTexParameterIiv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, answer.data());
    CHECK(answer == integers);

    const GLint depthFormat = GENERATE(GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F);
    glTexImage2D(GL_TEXTURE_2D, 0, depthFormat, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT, Color{0.25}.data());
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, Color{0.75}.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    setFilters(GL_TEXTURE_2D, GL_LINEAR, GL_LINEAR);
    CHECK(lookUp("sampler2DShadow",
                 "texture(t, vec3(0.75, 0.5, 0.1)), texture(t, vec3(0.75, 0.5, 0.5)),"
                 "texture(t, vec3(0.75, 0.5, 0.9)), texture(t, vec3(2, 2, 0.5))") == Color{1, 0.25, 0, 1});
}

TEST_CASE_METHOD(CoreCanvas, "EXT_texture_integer gives glClear a colour of integers", "[textures]") {
    const GLuint texture = bindNew(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32I, 1, 1, 0, GL_RG_INTEGER, GL_INT, nullptr);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    reinterpret_cast<PFNGLCLEARCOLORIIEXTPROC>(eglGetProcAddress("glClearColorIiEXT"))(-7, 9, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    std::array<GLint, 2> texel{};
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RG_INTEGER, GL_INT, texel.data());
    CHECK(texel == std::array{-7, 9});
    GLboolean isInteger = GL_FALSE;
    glGetBooleanv(GL_RGBA_INTEGER_MODE_EXT, &isInteger);
    CHECK(isInteger == GL_TRUE);
}

TEST_CASE_METHOD(CoreCanvas, "the bias of a sampler moves the level of detail", "[textures]") {
    bindNew(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 3, GL_R32F, side, side);
    for (int level = 0; level < 3; ++level)
        glTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, side >> level, side >> level, GL_RED, GL_FLOAT,
                        std::vector(pixelCount, float(level)).data());
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glBindSampler(0, sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glSamplerParameterf(sampler, GL_TEXTURE_LOD_BIAS, 2);
    CHECK(lookUp("sampler2D",
                 "texture(t, p / 16.0).r, texture(t, p / 32.0).r, texture(t, p / 16.0, -1.0).r,"
                 "textureLod(t, p, 0.0).r") == Color{2, 1, 1, 2});
}

TEST_CASE_METHOD(CoreCanvas, "cube maps have seams until that is turned off", "[textures]") {
    bindNew(GL_TEXTURE_CUBE_MAP);
    for (int face = 0; face < 6; ++face)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_R32F, 2, 2, 0, GL_RED, GL_FLOAT,
                     std::vector(4, float(face)).data());
    setFilters(GL_TEXTURE_CUBE_MAP, GL_LINEAR, GL_LINEAR);
    setWraps(GL_TEXTURE_CUBE_MAP, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BORDER_COLOR, Color{8}.data());
    // The wrap modes hold on each face (section 3.8.10). Mesa reads the edge instead.
    CHECK(lookUp("samplerCube", "texture(t, vec3(1, 0, 0.75))")[0] == 2);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    CHECK(readColors()[0][0] == 1);
}

TEST_CASE_METHOD(CoreCanvas, "depth is filtered, halved and swizzled as red", "[textures]") {
    const GLint format = GENERATE(GL_DEPTH_COMPONENT, GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT32F);
    bindNew(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, format, 2, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT, Color{0, 1}.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA,
                     std::array<GLint, 4>{GL_GREEN, GL_ALPHA, GL_RED, GL_RED}.data());
    const Color color = lookUp("sampler2D", "texture(t, vec2(0.375, 0.5)).rgb, texelFetch(t, ivec2(0), 1).a");
    CHECK((color[0] == 0 && color[1] == 1 && std::abs(color[2] - 0.25) < 0.001 && std::abs(color[3] - 0.5) < 0.001));
}

TEST_CASE_METHOD(LegacyCanvas, "a legacy context has CLAMP, depth modes and names of the program's choice",
                 "[textures]") {
    glBindTexture(GL_TEXTURE_2D, 77);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT, Color{0.5}.data());
    setFilters(GL_TEXTURE_2D, GL_LINEAR, GL_LINEAR);
    setWraps(GL_TEXTURE_2D, GL_CLAMP);
    CHECK(lookUp("sampler2D", "texture(t, vec2(9, 0.5))") == Color{0.25, 0.25, 0.25, 1});
    glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, GL_INTENSITY);
    setFilters(GL_TEXTURE_2D, GL_NEAREST, GL_NEAREST);
    CHECK(lookUp("sampler2D", "texture(t, vec2(9, 0.5))") == Color{0.5, 0.5, 0.5, 0.5});
}

TEST_CASE_METHOD(CoreCanvas, "the core profile refuses what only a legacy context has", "[textures]") {
    glBindTexture(GL_TEXTURE_2D, 77);
    CHECK(glGetError() == GL_INVALID_OPERATION);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP);
    CHECK(glGetError() == GL_INVALID_ENUM);
    glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, GL_RED);
    CHECK(glGetError() == GL_INVALID_ENUM);
}

TEST_CASE_METHOD(CoreCanvas, "a proxy describes an image that could be made, and no other", "[textures]") {
    glTexImage3D(GL_PROXY_TEXTURE_3D, 1, GL_RG16F, 8, 4, 2, 0, GL_RG, GL_FLOAT, nullptr);
    CHECK(levelParameter(GL_PROXY_TEXTURE_3D, GL_TEXTURE_DEPTH, 1) == 2);
    CHECK(levelParameter(GL_PROXY_TEXTURE_3D, GL_TEXTURE_GREEN_SIZE, 1) == 16);
    CHECK(levelParameter(GL_PROXY_TEXTURE_3D, GL_TEXTURE_GREEN_TYPE, 1) == GL_FLOAT);
    CHECK(levelParameter(GL_TEXTURE_3D, GL_TEXTURE_WIDTH, 1) == 0);
    glTexImage3D(GL_PROXY_TEXTURE_3D, 1, GL_RG16F, 1 << 20, 4, 2, 0, GL_RG, GL_FLOAT, nullptr);
    CHECK(levelParameter(GL_PROXY_TEXTURE_3D, GL_TEXTURE_WIDTH, 1) == 0);
}

TEST_CASE_METHOD(CoreCanvas, "the blocks of a compressed image come back as they were given", "[textures]") {
    std::vector<uint8_t> blocks(32), read(32);
    std::iota(blocks.begin(), blocks.end(), 1);
    bindNew(GL_TEXTURE_2D);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RED_RGTC1, 7, 5, 0, 32, blocks.data());
    glCompressedTexSubImage2D(GL_TEXTURE_2D, 0, 4, 4, 3, 1, GL_COMPRESSED_RED_RGTC1, 8, blocks.data());
    std::copy_n(blocks.begin(), 8, blocks.begin() + 24);
    glGetCompressedTexImage(GL_TEXTURE_2D, 0, read.data());
    CHECK(read == blocks);
}

TEST_CASE_METHOD(CoreCanvas, "pixels that were given to a compressed format come back as blocks", "[textures]") {
    const GLenum format = GENERATE(GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_COMPRESSED_RGBA_S3TC_DXT1_EXT,
                                   GL_COMPRESSED_RGBA_S3TC_DXT3_EXT, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT,
                                   GL_COMPRESSED_RG_RGTC2, GL_COMPRESSED_SIGNED_RG_RGTC2, GL_COMPRESSED_RGBA_BPTC_UNORM,
                                   GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT);
    constexpr int width = 7, height = 6;
    std::vector<Color> pixels(size_t(width) * height), before = pixels, after = pixels;
    for (size_t index = 0; index < pixels.size(); ++index) {
        const float along = float(index * 5 % 4) / 6;
        pixels[index] = {0.5f + along, 1 - along, 0.5f, 0.35f + along};
    }
    bindNew(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GLint(format), width, height, 0, GL_RGBA, GL_FLOAT, pixels.data());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, before.data());
    std::vector<uint8_t> blocks(levelParameter(GL_TEXTURE_2D, GL_TEXTURE_COMPRESSED_IMAGE_SIZE));
    glGetCompressedTexImage(GL_TEXTURE_2D, 0, blocks.data());
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GLsizei(blocks.size()), blocks.data());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, after.data());
    for (size_t index = 0; index < pixels.size(); ++index) {
        CAPTURE(format, index, before[index], after[index]);
        REQUIRE(
            std::ranges::equal(before[index], after[index], [](float a, float b) { return std::abs(a - b) < 0.04; }));
    }
}

}  // namespace lanegl::test
