// Rasterization and per-fragment operations that OpenGL ES lacks (OpenGL 3.3, chapters 3 and 4).
#include <algorithm>
#include <numeric>
#include <random>

#include "canvas.hpp"
#include "support/catch.hpp"

namespace lanegl::test {
namespace {

struct Place {
    float x, y, z = 0;  // x and y in pixels
};

// Draws in window coordinates, to a framebuffer of its own.
class Sheet : public CoreCanvas {
public:
    void useTarget(int side, int samples = 0, GLenum format = GL_RGBA8) {
        size = side;
        resolved = makeFramebuffer(0, format);
        drawn = samples > 0 ? makeFramebuffer(samples, format) : resolved;
        glViewport(0, 0, size, size);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }

    void attach(GLenum point, GLenum format, int samples = 0) const {
        GLuint buffer = 0;
        glGenRenderbuffers(1, &buffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size, size);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
    }

    static void useFragmentShader(const std::string& body, const std::string& outputs = "out vec4 color;") {
        useShaders(
            "in vec3 place; out float along; void main() {"
            "  gl_Position = vec4(place, 1); gl_PointSize = 3.0; along = float(gl_VertexID); }",
            "in float along;" + outputs + "void main() {" + body + "}");
    }

    void draw(GLenum mode, std::vector<Place> places) const {
        std::array<GLfloat, 4> view{};
        glGetFloatv(GL_VIEWPORT, view.data());
        for (Place& at : places) at = {(at.x - view[0]) / view[2] * 2 - 1, (at.y - view[1]) / view[3] * 2 - 1, at.z};
        makeBuffer(GL_ARRAY_BUFFER, places);
        glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
        glEnableVertexAttribArray(0);
        glDrawArrays(mode, 0, GLsizei(places.size()));
    }

    void cover() const { draw(GL_TRIANGLES, {{0, 0}, {2.0f * float(size), 0}, {0, 2.0f * float(size)}}); }

    // Resolved, and then cleared.
    std::vector<Pixel> take() const {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
        if (drawn != resolved) glBlitFramebuffer(0, 0, size, size, 0, 0, size, size, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
        std::vector<Pixel> pixels(size_t(size) * size);
        glReadPixels(0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        glBindFramebuffer(GL_FRAMEBUFFER, drawn);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        return pixels;
    }

    // In pixels, by alpha.
    double takeArea() const {
        const std::vector<Pixel> pixels = take();
        return std::accumulate(pixels.begin(), pixels.end(), 0, [](int sum, Pixel pixel) { return sum + pixel[3]; }) /
               255.0;
    }

private:
    GLuint makeFramebuffer(int samples, GLenum colorFormat) const {
        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        attach(GL_COLOR_ATTACHMENT0, colorFormat, samples);
        attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
        return framebuffer;
    }

    int size = 0;
    GLuint drawn = 0, resolved = 0;
};

GLfloat parameter(GLenum name) {
    std::array<GLfloat, 2> values{};
    glGetFloatv(name, values.data());
    return values[0];
}

bool isNear(double value, double expected, double tolerance) { return std::abs(value - expected) <= tolerance; }

TEST_CASE_METHOD(CoreCanvas, "rasterization state starts as the specification's tables say", "[raster]") {
    for (const GLenum capability : {GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB, GL_LINE_SMOOTH, GL_MULTISAMPLE,
                                    GL_POLYGON_SMOOTH, GL_PROGRAM_POINT_SIZE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_MASK}) {
        CAPTURE(capability);
        CHECK(glIsEnabled(capability) == (capability == GL_MULTISAMPLE));
        glEnable(capability);
        CHECK(parameter(capability) == 1);
    }
    for (const auto& [name, value] : {std::pair(GL_LINE_WIDTH, 1),
                                      {GL_POINT_SIZE, 1},
                                      {GL_POINT_FADE_THRESHOLD_SIZE, 1},
                                      {GL_POINT_SPRITE_COORD_ORIGIN, GL_UPPER_LEFT},
                                      {GL_POLYGON_MODE, GL_FILL},
                                      {GL_LOGIC_OP_MODE, GL_COPY},
                                      {GL_LINE_SMOOTH_HINT, GL_DONT_CARE},
                                      {GL_POLYGON_SMOOTH_HINT, GL_DONT_CARE},
                                      {GL_TEXTURE_COMPRESSION_HINT, GL_DONT_CARE},
                                      {GL_PROVOKING_VERTEX, GL_LAST_VERTEX_CONVENTION}}) {
        CAPTURE(name);
        CHECK(parameter(name) == GLfloat(value));
    }
}

TEST_CASE_METHOD(CoreCanvas, "rasterization state reads back, and a refused call leaves it alone", "[raster]") {
    const auto refuses = [](GLenum error, GLenum name, GLfloat kept) {
        return glGetError() == error && parameter(name) == kept;
    };
    glLineWidth(2.5f), glLineWidth(0);
    CHECK(refuses(GL_INVALID_VALUE, GL_LINE_WIDTH, 2.5f));
    glPointSize(7), glPointSize(-1);
    CHECK(refuses(GL_INVALID_VALUE, GL_POINT_SIZE, 7));
    glPointParameterf(GL_POINT_FADE_THRESHOLD_SIZE, 2), glPointParameteri(GL_POINT_FADE_THRESHOLD_SIZE, -1);
    CHECK(refuses(GL_INVALID_VALUE, GL_POINT_FADE_THRESHOLD_SIZE, 2));
    glLogicOp(GL_NAND), glLogicOp(GL_SET + 1);
    CHECK(refuses(GL_INVALID_ENUM, GL_LOGIC_OP_MODE, GL_NAND));
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT), glPolygonMode(GL_FRONT, GL_LINE);
    CHECK(refuses(GL_INVALID_ENUM, GL_POLYGON_MODE, GL_POINT));
    glHint(GL_LINE_SMOOTH_HINT, GL_NICEST), glHint(GL_LINE_SMOOTH_HINT, GL_NONE);
    CHECK(refuses(GL_INVALID_ENUM, GL_LINE_SMOOTH_HINT, GL_NICEST));
    glDepthRange(2, 0.25);
    CHECK(parameter(GL_DEPTH_RANGE) == 1);
    glStencilFunc(GL_EQUAL, 300, 0xff);
    CHECK(parameter(GL_STENCIL_REF) == 255);

    glSampleMaski(0, 5), glSampleMaski(GLuint(parameter(GL_MAX_SAMPLE_MASK_WORDS)), 1);
    CHECK(glGetError() == GL_INVALID_VALUE);
    GLint mask = 0;
    glGetIntegeri_v(GL_SAMPLE_MASK_VALUE, 0, &mask);
    CHECK(mask == 5);
    std::array<GLboolean, 4> channels{};
    glColorMaski(2, GL_TRUE, GL_FALSE, GL_FALSE, GL_TRUE);
    glGetBooleani_v(GL_COLOR_WRITEMASK, 2, channels.data());
    CHECK(channels == std::array<GLboolean, 4>{1, 0, 0, 1});
}

TEST_CASE_METHOD(CoreCanvas, "a forward-compatible context has no wide lines", "[raster]") {
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                             3,
                             EGL_CONTEXT_MINOR_VERSION,
                             3,
                             EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE,
                             EGL_TRUE,
                             EGL_NONE};
    EGLContext context = eglCreateContext(eglGetCurrentDisplay(), nullptr, EGL_NO_CONTEXT, wanted);
    REQUIRE(eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    glLineWidth(0.5f);
    glLineWidth(1.5f);
    CHECK(glGetError() == GL_INVALID_VALUE);
    CHECK(parameter(GL_LINE_WIDTH) == 0.5f);
}

TEST_CASE_METHOD(Sheet, "a line covers its width, in every tile that it comes near", "[raster]") {
    const int samples = GENERATE(0, 4);
    useTarget(512, samples);
    useFragmentShader("color = vec4(1);");
    glLineWidth(60.4f);
    draw(GL_LINES, {{50.5f, 100.5f}, {450.5f, 400.5f}});
    CHECK(isNear(takeArea(), samples == 0 ? 400 * 60 : 500 * 60.4, samples == 0 ? 60 : 30));
}

TEST_CASE_METHOD(Sheet, "the pixels that make an aliased line wide are copies", "[raster]") {
    useTarget(side);
    useFragmentShader("color = vec4(along, gl_FragCoord.z, 0, 1);");
    glLineWidth(5);
    draw(GL_LINES, {{2.5f, 4.5f, -1}, {12.5f, 10.5f, 1}});
    const std::vector<Pixel> pixels = take();
    for (int y = 0; y < side; ++y)
        CHECK(pixels[y * side + 6] == (y >= 4 && y <= 8 ? Pixel{102, 102, 0, 255} : Pixel{}));
}

TEST_CASE_METHOD(Sheet, "an unfilled polygon takes the line width and the point size", "[raster]") {
    useTarget(32);
    useFragmentShader("color = vec4(1);");
    glLineWidth(3);
    glPointSize(4);
    const std::vector<Place> corners = {{4.3f, 5.2f}, {27.1f, 9.6f}, {11.8f, 26.4f}};
    for (const auto& [mode, primitive] : {std::pair(GL_LINE, GL_LINE_LOOP), {GL_POINT, GL_POINTS}}) {
        glPolygonMode(GL_FRONT_AND_BACK, mode);
        draw(GL_TRIANGLES, corners);
        const std::vector<Pixel> unfilled = take();
        CHECK(std::ranges::count(unfilled, Pixel{255, 255, 255, 255}) >= 3 * 16);
        draw(primitive, corners);
        CHECK(take() == unfilled);
    }
}

TEST_CASE_METHOD(Sheet, "a smooth line's alpha is its share of each pixel", "[raster]") {
    useTarget(64);
    useFragmentShader("color = vec4(1);");
    glEnable(GL_LINE_SMOOTH);
    glLineWidth(1.5f);
    draw(GL_LINES, {{2, 4.5f}, {12, 4.5f}});
    const std::vector<Pixel> pixels = take();
    for (const auto& [y, alpha] : {std::pair(2, 0), {3, 64}, {4, 255}, {5, 64}, {6, 0}})
        CHECK(isNear(pixels[y * 64 + 7][3], alpha, 1));
    draw(GL_LINES, {{5.2f, 7.7f}, {45.2f, 37.7f}});
    CHECK(isNear(takeArea(), 50 * 1.5, 1));
}

TEST_CASE_METHOD(Sheet, "a point has the shader's size only with PROGRAM_POINT_SIZE", "[raster]") {
    useTarget(side);
    useFragmentShader("color = vec4(1);");
    glPointSize(5);
    draw(GL_POINTS, {{7.5f, 7.5f}});
    CHECK(takeArea() == 25);
    glEnable(GL_PROGRAM_POINT_SIZE);
    draw(GL_POINTS, {{7.5f, 7.5f}});
    CHECK(takeArea() == 9);
}

TEST_CASE_METHOD(Sheet, "a point or a wide line is clipped before it is widened", "[raster]") {
    useTarget(side);
    useFragmentShader("color = vec4(1);");
    glViewport(4, 4, 8, 8);
    glPointSize(5);
    glLineWidth(5);
    draw(GL_POINTS, {{3.5f, 6.5f}, {6.5f, 12.5f}, {11.5f, 4.5f}});
    CHECK(takeArea() == 25);
    draw(GL_LINES, {{3.5f, 5.5f}, {3.5f, 9.5f}, {11.5f, 8.2f}, {11.5f, 15}});
    CHECK(takeArea() == 5 * 4);
    draw(GL_LINES, {{-20000, 4.5f}, {20000, 4.5f}});
    CHECK(takeArea() == 8 * 5);
}

TEST_CASE_METHOD(Sheet, "a sprite's coordinates start at the chosen corner", "[raster]") {
    useTarget(2);
    useFragmentShader("color = vec4(gl_PointCoord, 0, 1);");
    glPointSize(2);
    draw(GL_POINTS, {{1, 1}});
    CHECK(take()[0] == Pixel{64, 191, 0, 255});
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_LOWER_LEFT);
    draw(GL_POINTS, {{1, 1}});
    CHECK(take()[0] == Pixel{64, 64, 0, 255});
}

std::vector<Place> randomPlaces(int count, float size, float reach) {
    std::mt19937 random(1);
    const auto upTo = [&](float limit) { return float(random() >> 8) * 0x1p-24f * limit; };
    std::vector<Place> places(count);
    Place corner{};
    for (int i = 0; i < count; ++i) {
        if (i % 6 == 0) corner = {upTo(size - reach), upTo(size - reach)};
        places[i] = {corner.x + upTo(reach), corner.y + upTo(reach), upTo(2) - 1};
    }
    return places;
}

TEST_CASE_METHOD(Sheet, "without MULTISAMPLE, a multisampled target shows what a plain one does", "[raster]") {
    useFragmentShader(GENERATE("color = vec4(1, fract(along / 7.0), 0, 1);",
                               "if (gl_FragCoord.x < 9.0) discard; color = vec4(gl_FragCoord.z);"));
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_MULTISAMPLE);
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, 1);
    const auto pictureWith = [&](int samples) {
        useTarget(96, samples);
        for (const GLenum mode : {GL_TRIANGLES, GL_LINES, GL_POINTS})
            draw(mode, randomPlaces(60, 96, float(mode) * 9 + 2));
        return take();
    };
    const std::vector<Pixel> plain = pictureWith(0);
    CHECK(std::ranges::count(plain, Pixel{}) < 96 * 90);
    CHECK(bool(pictureWith(4) == plain));
}

TEST_CASE_METHOD(Sheet, "each bit of the sample mask passes the sample at its reported position", "[raster]") {
    useTarget(1, 4);
    useFragmentShader("color = vec4(1);");
    glEnable(GL_SAMPLE_MASK);
    for (GLuint sample = 0; sample < 4; ++sample) {
        std::array<GLfloat, 2> at{};
        glGetMultisamplefv(GL_SAMPLE_POSITION, sample, at.data());
        for (const GLbitfield mask : {1u << sample, ~(1u << sample)}) {
            glSampleMaski(0, mask);
            draw(GL_TRIANGLES, {{at[0] - 0.1f, at[1] - 0.1f}, {at[0] + 0.1f, at[1] - 0.1f}, {at[0], at[1] + 0.1f}});
            CHECK(isNear(takeArea(), mask >> sample & 1 ? 0.25 : 0, 0.01));
        }
    }
    std::array<GLfloat, 2> unwritten{};
    glGetMultisamplefv(GL_SAMPLE_POSITION, 4, unwritten.data());
    CHECK(glGetError() == GL_INVALID_VALUE);
}

TEST_CASE_METHOD(Sheet, "alpha becomes one after it has become coverage", "[raster]") {
    useTarget(1, 4);
    useFragmentShader("color = vec4(1, 1, 1, 0.5);");
    glEnable(GL_SAMPLE_ALPHA_TO_ONE);
    cover();
    CHECK(takeArea() == 1);
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    cover();
    CHECK(isNear(takeArea(), 0.5, 0.01));
}

TEST_CASE_METHOD(Sheet, "a logic operation takes the place of blending, for each primitive in turn", "[raster]") {
    useTarget(4);
    useFragmentShader("color = vec4(0x0f, 0x33, 0xff, int(along) + 1) / 255.0;");
    glClearColor(1, 0, 1, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ZERO);
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(GL_XOR);
    draw(GL_POINTS, std::vector<Place>(5, {0.5f, 0.5f}));
    CHECK(take()[0] == Pixel{0xf0, 0x33, 0, 1 ^ 2 ^ 3 ^ 4 ^ 5});
}

TEST_CASE_METHOD(Sheet, "an sRGB image is encoded and decoded only with FRAMEBUFFER_SRGB", "[raster]") {
    useTarget(1, 0, GL_SRGB8_ALPHA8);
    useFragmentShader("color = vec4(0.2);");
    glBlendFunc(GL_ONE, GL_ONE);
    for (const int expected : {102, 170}) {
        glDisable(GL_BLEND);
        cover();
        glEnable(GL_BLEND);
        cover();
        CHECK(isNear(take()[0][0], expected, 1));
        glEnable(GL_FRAMEBUFFER_SRGB);
    }
}

TEST_CASE_METHOD(Sheet, "a second colour is a blend factor, for one draw buffer", "[raster][dual]") {
    useTarget(1);
    useFragmentShader(
        "color = vec4(1, 1, 0, 0); share = vec4(0.2, 0.4, 0.6, 0.8);",
        "layout(location = 0, index = 0) out vec4 color; layout(location = 0, index = 1) out vec4 share;");
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC1_COLOR, GL_ONE_MINUS_SRC1_ALPHA);
    cover();
    CHECK(take()[0] == Pixel{51, 102, 51, 51});

    attach(GL_COLOR_ATTACHMENT1, GL_RGBA8);
    const std::array<GLenum, 2> buffers = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glDrawBuffers(2, buffers.data());
    glBlendFunci(1, GL_SRC1_COLOR, GL_ZERO);
    cover();
    CHECK(glGetError() == GL_INVALID_OPERATION);
}

// Each sample that passes also adds one to the picture, so the two counts must agree whichever way the tiles take.
TEST_CASE_METHOD(Sheet, "SAMPLES_PASSED counts every sample once", "[raster]") {
    useTarget(150, GENERATE(0, 4));
    const bool discards = GENERATE(false, true);
    useFragmentShader(std::string(discards ? "if (int(gl_FragCoord.x) % 3 == 0) discard;" : "") +
                      "color = vec4(4) / 255.0;");
    glEnable(GL_DEPTH_TEST);
    glScissor(3, 5, 141, 139);
    glBlendFunc(GL_ONE, GL_ONE);
    GLuint query = 0;
    glGenQueries(1, &query);
    const auto count = [&] {
        glEnable(GL_SCISSOR_TEST);
        glBeginQuery(GL_SAMPLES_PASSED, query);
        for (const float reach : {2.0f, 20.0f, 149.0f})
            for (const GLenum mode : {GL_POINTS, GL_LINES, GL_TRIANGLES}) draw(mode, randomPlaces(120, 150, reach));
        glEndQuery(GL_SAMPLES_PASSED);
        glDisable(GL_SCISSOR_TEST);
        GLint passed = 0;
        glGetQueryObjectiv(query, GL_QUERY_RESULT, &passed);
        return passed;
    };
    glEnable(GL_BLEND);
    const int passed = count();
    CHECK(passed > 150 * 150 / 2);
    CHECK(isNear(takeArea() * 255 / 4 * std::max(parameter(GL_SAMPLES), 1.0f), passed, 0.01));
    glDisable(GL_BLEND);
    CHECK(count() == passed);
    take();
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    CHECK(count() == passed);
}

}  // namespace
}  // namespace lanegl::test
