// The ways to draw in the fixed-function subset: glBegin, arrays, display lists, bitmaps and images.
#include <functional>
#include <random>

#include "legacy_canvas.hpp"

namespace lanegl::test {
namespace {

GLuint compileList(const std::function<void()>& calls, GLenum mode = GL_COMPILE) {
    const GLuint list = glGenLists(1);
    glNewList(list, mode);
    calls();
    glEndList();
    return list;
}

// Each corner has its number, counted from 1, as its red.
struct Corner {
    std::array<GLshort, 2> at;
    Pixel color;
};

void drawByEveryRoute(GLenum mode, const std::vector<std::array<GLshort, 2>>& places,
                      const std::function<void()>& check) {
    std::vector<Corner> corners;
    std::vector<GLubyte> indices;
    for (const auto& at : places) {
        indices.push_back(GLubyte(corners.size()));
        corners.push_back({at, {GLubyte(corners.size() + 1), 0, 0, 255}});
    }
    const auto immediately = [&] {
        glBegin(mode);
        for (const Corner& corner : corners) {
            glColor4ubv(corner.color.data());
            glVertex2sv(corner.at.data());
        }
        glEnd();
    };
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(Corner), &corners[0].color);
    makeBuffer(GL_ARRAY_BUFFER, corners);
    glVertexPointer(2, GL_SHORT, sizeof(Corner), nullptr);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    const auto count = GLsizei(corners.size());
    const std::function<void()> routes[] = {
        immediately,
        [&] { glCallList(compileList(immediately)); },
        [&] { glDrawArrays(mode, 0, count); },
        [&] { glDrawElements(mode, count, GL_UNSIGNED_BYTE, indices.data()); },
        [&] {
            makeBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
            glDrawRangeElements(mode, 0, count, count, GL_UNSIGNED_BYTE, nullptr);
            glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
        },
    };
    for (const auto& route : routes) {
        CAPTURE(mode, &route - routes);
        glClear(GL_COLOR_BUFFER_BIT);
        route();
        check();
    }
}

TEST_CASE_METHOD(FixedCanvas, "flat primitives face the front, and take the colours of table 2.12", "[legacy]") {
    glShadeModel(GL_FLAT);
    glEnable(GL_CULL_FACE);
    const auto redsAre = [](std::array<int, 4> expected) {
        return [expected] {
            CHECK(std::array<int, 4>{readPixel(1, 8)[0], readPixel(6, 8)[0], readPixel(9, 8)[0], readPixel(14, 8)[0]} ==
                  expected);
        };
    };
    const std::vector<std::array<GLshort, 2>> strip = {{0, 16}, {0, 0}, {8, 16}, {8, 0}, {16, 16}, {16, 0}};
    const std::vector<std::array<GLshort, 2>> ring = {{0, 0}, {16, 0}, {16, 16}, {8, 16}, {0, 16}};
    drawByEveryRoute(GL_TRIANGLE_STRIP, strip, redsAre({3, 4, 5, 6}));
    drawByEveryRoute(GL_QUAD_STRIP, strip, redsAre({4, 4, 6, 6}));
    drawByEveryRoute(GL_TRIANGLE_FAN, ring, redsAre({5, 4, 3, 3}));
    drawByEveryRoute(GL_POLYGON, ring, redsAre({1, 1, 1, 1}));
    drawByEveryRoute(GL_QUADS, ring, redsAre({0, 4, 4, 4}));
}

TEST_CASE_METHOD(FixedCanvas, "a polygon mode draws the boundary alone, also of what is clipped", "[legacy]") {
    glTranslatef(0.5f, 0.5f, 0);
    glShadeModel(GL_FLAT);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glClipPlane(GL_CLIP_PLANE0, std::array{0.0, -1.0, 0.0, 12.0}.data());
    if (GENERATE(false, true)) glEnable(GL_CLIP_PLANE0);
    const auto isOutlineOf = [](int red) {
        return [red] {
            for (int i = 3; i < 11; ++i) {
                for (int j = 3; j < 13; ++j) CHECK(readPixel(j, i) == blank);
                for (const Pixel& side : {readPixel(2, i), readPixel(13, i), readPixel(i, 2)}) CHECK(side[0] == red);
            }
        };
    };
    drawByEveryRoute(GL_QUADS, {{2, 2}, {13, 2}, {13, 14}, {2, 14}}, isOutlineOf(4));
    drawByEveryRoute(GL_QUAD_STRIP, {{2, 2}, {13, 2}, {2, 14}, {13, 14}}, isOutlineOf(4));
    drawByEveryRoute(GL_POLYGON, {{2, 2}, {13, 2}, {13, 13}, {8, 15}, {2, 13}}, isOutlineOf(1));
}

// Calls in any order, with primitives that span lists, attributes that come late, and other commands in between.
std::vector<std::function<void()>> randomCalls(std::mt19937& random) {
    const auto below = [&](unsigned limit) { return int(random() % limit); };
    std::vector<std::function<void()>> calls;
    const auto maybeSetAttribute = [&] {
        if (below(5) == 0) calls.emplace_back([r = below(256), g = below(256)] { glColor3ub(r, g, 99); });
        if (below(9) == 0) calls.emplace_back([z = below(9)] { glNormal3f(0, 0, float(z) / 8); });
    };
    for (int primitive = 0; primitive < 6; ++primitive) {
        maybeSetAttribute();
        if (below(4) == 0) calls.emplace_back([x = below(3)] { glTranslatef(float(x - 1), 0, 0); });
        calls.emplace_back([mode = GL_TRIANGLES + below(6)] { glBegin(mode); });
        for (int vertices = below(8); vertices > 0; --vertices) {
            maybeSetAttribute();
            calls.emplace_back([x = below(5), y = below(5)] { glVertex2i(4 * x, 4 * y); });
        }
        maybeSetAttribute();
        calls.emplace_back(glEnd);
    }
    return calls;
}

TEST_CASE_METHOD(FixedCanvas, "lists do what their calls would have, wherever they are cut", "[legacy][lanegl]") {
    for (const GLenum capability : {GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL}) glEnable(capability);
    glShadeModel(GL_FLAT);
    const auto outcomeOf = [](const std::function<void()>& draw) {
        glLoadIdentity();
        glColor3f(0, 1, 1);
        glNormal3f(0, 0, 0.5f);
        draw();
        return std::tuple(takePicture(), floatsOf(GL_CURRENT_COLOR), floatsOf(GL_CURRENT_NORMAL));
    };
    for (unsigned seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const auto calls = randomCalls(random);
        const size_t cut = random() % calls.size();
        const auto make = [&](size_t first, size_t end) {
            return [&, first, end] { std::for_each(&calls[first], calls.data() + end, [](auto& call) { call(); }); };
        };
        const GLuint lists[] = {compileList(make(0, cut)), compileList(make(cut, calls.size()))};
        const auto expected = outcomeOf(make(0, calls.size()));
        CHECK(outcomeOf([&] { glCallLists(2, GL_UNSIGNED_INT, lists); }) == expected);
        CHECK(outcomeOf([&] { compileList(make(0, calls.size()), GL_COMPILE_AND_EXECUTE); }) == expected);
    }
}

TEST_CASE_METHOD(FixedCanvas, "lists have names, a base and a depth, and report errors as they run", "[legacy]") {
    const GLuint first = glGenLists(300);
    CHECK(glIsList(first + 299));
    glNewList(first + 258, GL_COMPILE);
    glShadeModel(GL_LINE);
    glTranslatef(1, 0, 0);
    glCallList(first + 258);
    CHECK(floatsOf(GL_LIST_INDEX)[0] == float(first + 258));
    glEndList();
    CHECK(glGetError() == GL_NO_ERROR);

    glListBase(first);
    glCallLists(1, GL_2_BYTES, "\1\2");
    CHECK(glGetError() == GL_INVALID_ENUM);
    std::array<float, 16> matrix{};
    glGetFloatv(GL_MODELVIEW_MATRIX, matrix.data());
    CHECK(matrix[12] >= floatsOf(GL_MAX_LIST_NESTING)[0]);
    CHECK(matrix[12] <= floatsOf(GL_MAX_LIST_NESTING)[0] + 1);

    glDeleteLists(first + 1, 299);
    CHECK(glIsList(first));
    CHECK(!glIsList(first + 258));
    glEndList();
    CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_METHOD(FixedCanvas, "a list's mesh is drawn wherever part of it is in view, with or without colour",
                 "[legacy]") {
    const GLuint list = compileList([] {
        for (int i = 0; i < 4; ++i) {
            glColor3f(1, 1, float(i));
            drawQuad(float(i), 0, float(i + 1), 1, 50);
        }
    });
    glEnable(GL_DEPTH_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glTranslatef(-3, 15, 0);
    glCallList(list);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glLoadIdentity();
    drawQuad();
    CHECK(readPixel(0, 15) == blank);
    CHECK(std::ranges::count(takePicture(), blank) == 1);
}

TEST_CASE_METHOD(FixedCanvas, "contexts that share objects share lists, and leave nothing undrawn", "[legacy]") {
    const GLuint list = compileList([] { drawQuad(0, 0, 1, 1); });
    drawQuad(0, 0, 1, 1);
    EGLDisplay display = eglGetCurrentDisplay();
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    REQUIRE(
        eglMakeCurrent(display, surface, surface, eglCreateContext(display, nullptr, eglGetCurrentContext(), nullptr)));
    glColor3f(1, 0, 0);
    glCallList(list);
    CHECK(readPixel() == opaqueWhite);
    CHECK(std::ranges::count(takePicture(), opaqueRed) == side * side / 4);
}

TEST_CASE_METHOD(FixedCanvas, "a large mesh has no gap, whichever stretch of it is in view", "[legacy]") {
    constexpr int columns = 7000;
    const GLuint list = compileList([] {
        glBegin(GL_QUAD_STRIP);
        for (int x = 0; x <= columns; ++x)
            for (const int y : {side, 0}) glVertex2i(x, y);
        glEnd();
    });
    for (const int start : {-1, 2033, 2040, 2047, 4096, 6140, columns - 1}) {
        CAPTURE(start);
        glLoadIdentity();
        glTranslatef(float(-start), 0, 0);
        glCallList(list);
        const int seen = std::min(start + side, columns) - std::max(start, 0);
        CHECK(std::ranges::count(takePicture(), opaqueWhite) == seen * side);
    }
}

TEST_CASE_METHOD(FixedCanvas, "primitives that cannot be drawn do not fail the next call", "[legacy][lanegl]") {
    glShadeModel(GL_FLAT);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glEnable(GL_LIGHTING);
    drawQuad();
    if (GENERATE(false, true)) CHECK(glGetString(GL_VENDOR) != nullptr);
    CHECK(glGetError() == GL_INVALID_OPERATION);
}

TEST_CASE_METHOD(FixedCanvas, "primitives are drawn in the state of their own call", "[legacy]") {
    glColor3f(1, 0, 0);
    drawQuad();
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glColor3f(0, 1, 0);
    drawQuad();
    glScissor(1, 0, 1, 1);
    CHECK(readPixel(0) == opaqueGreen);
    CHECK(readPixel(1) == opaqueRed);

    glBegin(GL_POINTS);
    glScissor(0, 0, 0, 0);
    glEnd();
    CHECK(glGetError() == GL_INVALID_OPERATION);
    CHECK(floatsOf(GL_SCISSOR_BOX) == Floats{1, 0, 1, 1});
}

TEST_CASE_METHOD(FixedCanvas, "bitmaps take the raster colour, move the position, and ignore the viewport",
                 "[legacy]") {
    const GLubyte bits[] = {0b1011'0000, 0b1000'0000, 0b0011'0000, 0, 0b0011'0001, 0};
    glPixelStorei(GL_UNPACK_ALIGNMENT, 2);
    const GLuint glyph = compileList([&] { glBitmap(9, 3, 1, 0, 0, 4, bits); });
    glColor3f(0, 1, 0);
    glRasterPos2i(3, 2);
    glColor3f(1, 0, 0);
    glViewport(0, 0, 1, 1);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glCallLists(2, GL_UNSIGNED_INT, std::array{glyph, glyph}.data());
    CHECK(floatsOf(GL_CURRENT_RASTER_POSITION) == Floats{3, 10, 0.5f, 1});

    std::vector<Pixel> expected(size_t(side) * side);
    for (const int bottom : {2, 6})
        for (int y = 0; y < 3; ++y)
            for (int x = 0; x < 9; ++x)
                if ((bits[2 * y + x / 8] << x % 8 & 0x80) != 0) expected[(bottom + y) * side + 2 + x] = opaqueGreen;
    CHECK(takePicture() == expected);

    glRasterPos2i(-1, 0);
    glCallList(glyph);
    CHECK(std::ranges::count(takePicture(), blank) == side * side);
}

TEST_CASE_METHOD(FixedCanvas, "glDrawPixels draws colours at the raster depth, or depths in the raster colour",
                 "[legacy]") {
    glEnable(GL_DEPTH_TEST);
    glColor3f(0, 0, 1);
    glWindowPos3f(-1, 3, 0.5f);
    const GLubyte colors[] = {9, 9, 9, 255, 0, 0, 0, 255, 0};
    glDrawPixels(3, 1, GL_RGB, GL_UNSIGNED_BYTE, colors);
    CHECK(readPixel(0, 3) == opaqueRed);
    glDrawPixels(4, 1, GL_DEPTH_COMPONENT, GL_FLOAT, Floats{0, 0.25f, 0.75f, 0.75f}.data());
    CHECK(readPixel(0, 3) == opaqueBlue);
    CHECK(readPixel(1, 3) == opaqueGreen);
    Floats depths{};
    glReadPixels(0, 3, 4, 1, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
    for (int i = 0; i < 4; ++i) CHECK(std::abs(depths[i] - Floats{0.25f, 0.5f, 0.75f, 1}[i]) < 1e-6f);
    CHECK(std::ranges::count(takePicture(), blank) == side * side - 3);
}

TEST_CASE_METHOD(FixedCanvas, "programs and the fixed pipeline take turns, and see nothing of each other", "[legacy]") {
    glCallList(compileList([] { drawQuad(); }));
    for (GLuint name = 1; name < 8; ++name) CHECK(!(glIsProgram(name) || glIsShader(name) || glIsBuffer(name)));
    CHECK(floatsOf(GL_CURRENT_PROGRAM)[0] == 0);
    const GLuint program = useShaders(coveringVertexShader, "out vec4 c; void main() { c = vec4(0, 0, 1, 1); }");
    for (int turn = 0; turn < 2; ++turn) {
        glUseProgram(program);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glUseProgram(0);
        drawQuad(0, 0, 1, 1);
        CHECK(readPixel(0) == opaqueWhite);
        CHECK(readPixel(1) == opaqueBlue);
    }
}

TEST_CASE_METHOD(FixedCanvas, "what the subset lacks is an error, and draws nothing", "[legacy][lanegl]") {
    const auto withProgram = [](const std::function<void()>& call) {
        return [call] {
            useShaders(coveringVertexShader, "out vec4 c; void main() { c = vec4(1); }");
            call();
            glUseProgram(0);
        };
    };
    const std::pair<std::function<void()>, GLenum> cases[] = {
        {[] { glLineStipple(1, 1); }, GL_INVALID_OPERATION},
        {[] { glEnable(GL_LINE_STIPPLE); }, GL_INVALID_ENUM},
        {[] { glDisable(GL_LINE_STIPPLE); }, GL_NO_ERROR},
        {[] { glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE); }, GL_INVALID_ENUM},
        {[] { glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP); }, GL_INVALID_ENUM},
        {[] { glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, 1); }, GL_INVALID_ENUM},
        {[] { glTexImage1D(GL_TEXTURE_1D, 0, GL_INTENSITY8, 1, 0, GL_RED, GL_FLOAT, nullptr); }, GL_INVALID_ENUM},
        {[] { floatsOf(GL_ZOOM_Y); }, GL_INVALID_ENUM},
        {[] { glPushAttrib(GL_ALL_ATTRIB_BITS); }, GL_INVALID_VALUE},
        {[] { glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 1); }, GL_INVALID_OPERATION},
        {[] { compileList([] { glClearColor(1, 1, 1, 1); }); }, GL_INVALID_OPERATION},
        {[] { compileList([] { glDrawArrays(GL_POINTS, 0, 1); }); }, GL_INVALID_OPERATION},
        {[] { compileList([] { glPixelStorei(GL_UNPACK_ALIGNMENT, 1); }); }, GL_NO_ERROR},
        {withProgram([] { drawQuad(); }), GL_INVALID_OPERATION},
        {withProgram([] { glDrawArrays(GL_QUADS, 0, 4); }), GL_INVALID_ENUM},
        {withProgram([] {
             glEnable(GL_ALPHA_TEST);
             glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 1);
         }),
         GL_INVALID_OPERATION},
    };
    for (const auto& each : cases) {
        CAPTURE(&each - cases);
        each.first();
        CHECK(glGetError() == each.second);
        CHECK(std::ranges::count(takePicture(), blank) == side * side);
    }
}

TEST_CASE_METHOD(FixedCanvas, "lists that multiply each other's work come to an end", "[legacy][lanegl]") {
    const std::vector<GLuint> itself(1000, glGenLists(1));
    glNewList(itself[0], GL_COMPILE);
    glCallLists(GLsizei(itself.size()), GL_UNSIGNED_INT, itself.data());
    glEndList();
    glCallList(itself[0]);
    CHECK(glGetError() == GL_INVALID_OPERATION);
}

}  // namespace
}  // namespace lanegl::test
