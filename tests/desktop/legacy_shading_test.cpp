// The colours of the fixed-function pipeline, against the formulas of OpenGL 2.1.
#include "legacy_canvas.hpp"

namespace lanegl::test {
namespace {

// One texel, on the active unit.
void bindTexel(GLenum internalFormat, GLenum format, const Floats& texel) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GLint(internalFormat), 1, 1, 0, format, GL_FLOAT, texel.data());
    glEnable(GL_TEXTURE_2D);
}

void drawPoint(float x, float y, float z) {
    glBegin(GL_POINTS);
    glVertex3f(x, y, z);
    glEnd();
}

TEST_CASE_METHOD(FixedCanvas, "matrices multiply on the right, and their stacks have ends", "[legacy]") {
    glPushMatrix();
    glTranslatef(10, 2, 0);
    glRotated(90, 0, 0, 3);
    glScalef(2, 1, 1);
    drawQuad(0, 0, 2, 3);
    glPopMatrix();
    CHECK(readPixel(7, 2) == opaqueWhite);
    CHECK(readPixel(9, 5) == opaqueWhite);
    CHECK(std::ranges::count(takePicture(), opaqueWhite) == 12);

    glPopMatrix();
    CHECK(glGetError() == GL_STACK_UNDERFLOW);
    for (int i = 0; i < floatsOf(GL_MAX_MODELVIEW_STACK_DEPTH)[0]; ++i) glPushMatrix();
    CHECK(glGetError() == GL_STACK_OVERFLOW);

    glFrustum(-1, 3, -2, 2, 2, 6);
    std::array<float, 16> matrix{};
    glGetFloatv(GL_TRANSPOSE_MODELVIEW_MATRIX, matrix.data());
    CHECK(matrix == std::array<float, 16>{1, 0, 0.5f, 0, 0, 1, 0, 0, 0, 0, -2, -6, 0, 0, -1, 0});
    glFrustum(-1, 1, -1, 1, 0, 1);
    CHECK(glGetError() == GL_INVALID_VALUE);
}

TEST_CASE_METHOD(FixedCanvas, "a spot light lights a vertex, and a raster position, as section 2.14.1 says",
                 "[legacy]") {
    const bool isViewerLocal = GENERATE(false, true);
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT3);
    glEnable(GL_NORMALIZE);
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, isViewerLocal);
    glTranslatef(0.5f, 0.5f, -12);
    glLightfv(GL_LIGHT3, GL_POSITION, Floats{6, 0, 8, 2}.data());
    glLightfv(GL_LIGHT3, GL_AMBIENT, Floats{1, 0, 0, 1}.data());
    glLightfv(GL_LIGHT3, GL_DIFFUSE, Floats{0, 1, 0, 1}.data());
    glLightfv(GL_LIGHT3, GL_SPECULAR, Floats{0, 0, 1, 1}.data());
    glLighti(GL_LIGHT3, GL_SPOT_CUTOFF, 40);
    glLightf(GL_LIGHT3, GL_SPOT_EXPONENT, 2);
    glLightf(GL_LIGHT3, GL_CONSTANT_ATTENUATION, 0.25f);
    glLightf(GL_LIGHT3, GL_LINEAR_ATTENUATION, 0.05f);
    glLightf(GL_LIGHT3, GL_QUADRATIC_ATTENUATION, 0.02f);
    glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, Floats{0.5f, 0.75f, 0, 0.25f}.data());
    glMaterialfv(GL_FRONT, GL_SPECULAR, Floats{1, 1, 1, 1}.data());
    glMaterialfv(GL_FRONT, GL_EMISSION, Floats{0.125f, 0, 0, 1}.data());
    glMaterialf(GL_FRONT, GL_SHININESS, 9);
    glScalef(1, 1, 4);
    glNormal3f(0, 0, 1);
    drawPoint(0, 0, 0);
    glRasterPos2i(0, 0);

    // The light is 5 away along (0.6, 0, 0.8), which makes the attenuation 1.
    const float far = std::hypot(0.5f, 0.5f, 12.0f), spot = 0.8f * 0.8f;
    const auto [x, y, z] =
        isViewerLocal ? std::array{-0.5f / far, -0.5f / far, 12 / far} : std::array{0.0f, 0.0f, 1.0f};
    const float mirroring = (z + 0.8f) / std::hypot(x + 0.6f, y, z + 0.8f);
    const Floats expected = {0.125f + 0.5f * (0.2f + spot), 0.75f * (0.2f + spot * 0.8f),
                             spot * std::pow(mirroring, 9.0f), 0.25f};
    checkColor(expected);
    for (int i = 0; i < 4; ++i) CHECK(std::abs(floatsOf(GL_CURRENT_RASTER_COLOR)[i] - expected[i]) < 0.005f);

    glLighti(GL_LIGHT3, GL_SPOT_CUTOFF, 35);
    drawPoint(0, 0, 0);
    checkColor({0.225f, 0.15f, 0, 0.25f});
    glLighti(GL_LIGHT3, GL_SPOT_CUTOFF, 91);
    CHECK(glGetError() == GL_INVALID_VALUE);
}

TEST_CASE_METHOD(FixedCanvas, "normals keep the scale of the matrix unless they are rescaled", "[legacy]") {
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glScalef(2, 2, 2);
    drawQuad();
    checkColor({0.44f, 0.44f, 0.44f, 1});
    glEnable(GL_RESCALE_NORMAL);
    drawQuad();
    checkColor({0.84f, 0.84f, 0.84f, 1});
}

TEST_CASE_METHOD(FixedCanvas, "each side has its material, which can follow the colour", "[legacy]") {
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, Floats{}.data());
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, 1);
    glColorMaterial(GL_BACK, GL_DIFFUSE);
    glEnable(GL_COLOR_MATERIAL);
    glColor3f(1, 0, 0);
    drawQuad(0, 0, 4, 4);
    glNormal3f(0, 0, -1);
    drawQuad(8, 0, 4, 4);
    glColor4ub(0, 255, 0, 51);
    drawQuad(12, 0, 8, 4);
    checkColor({0.8f, 0.8f, 0.8f, 1}, 1);
    checkColor({1, 0, 0, 1}, 5);
    checkColor({0, 1, 0, 0.2f}, 9);

    glDisable(GL_COLOR_MATERIAL);
    glColor3f(0, 0, 1);
    drawQuad(4, 0, 0, 4);
    checkColor({0, 1, 0, 0.2f}, 1);
}

TEST_CASE_METHOD(FixedCanvas, "texture environments follow tables 3.22 and 3.23", "[legacy]") {
    struct Case {
        GLenum format, mode;
        Floats expected;
    };
    // The fragment is (0.5, 0.5, 0.5, 0.5), the texel (0.2, 0.4, 0.6, 0.8), and the constant (1, 0, 1, 0).
    const Case cases[] = {
        {GL_RGBA, GL_MODULATE, {0.1f, 0.2f, 0.3f, 0.4f}},
        {GL_RGBA, GL_REPLACE, {0.2f, 0.4f, 0.6f, 0.8f}},
        {GL_RGBA, GL_DECAL, {0.26f, 0.42f, 0.58f, 0.5f}},
        {GL_RGBA, GL_BLEND, {0.6f, 0.3f, 0.8f, 0.4f}},
        {GL_RGBA, GL_ADD, {0.7f, 0.9f, 1, 0.4f}},
        {GL_RGB, GL_REPLACE, {0.2f, 0.4f, 0.6f, 0.5f}},
        {GL_RGB, GL_DECAL, {0.2f, 0.4f, 0.6f, 0.5f}},
        {GL_ALPHA, GL_REPLACE, {0.5f, 0.5f, 0.5f, 0.8f}},
        {GL_LUMINANCE, GL_REPLACE, {0.2f, 0.2f, 0.2f, 0.5f}},
        {GL_LUMINANCE_ALPHA, GL_ADD, {0.7f, 0.7f, 0.7f, 0.4f}},
    };
    glColor4d(0.5, 0.5, 0.5, 0.5);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, Floats{1, 0, 1, 0}.data());
    for (const auto& [format, mode, expected] : cases) {
        CAPTURE(format, mode);
        bindTexel(format, GL_RGBA, {0.2f, 0.4f, 0.6f, 0.8f});
        glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GLint(mode));
        drawQuad();
        checkColor(expected);
    }

    glActiveTexture(GL_TEXTURE5);
    bindTexel(GL_RGB, GL_RGB, {1, 0, 0.5f});
    drawQuad();
    checkColor({0.7f, 0, 0.35f, 0.4f});
    glEnable(GL_TEXTURE_CUBE_MAP);  // it comes first, but has no image
    glDisable(GL_TEXTURE_2D);
    drawQuad();
    checkColor({0.7f, 0.7f, 0.7f, 0.4f});
}

TEST_CASE_METHOD(FixedCanvas, "coordinates come from planes or the vertex, and pass through the texture matrix",
                 "[legacy]") {
    const Pixel texels[] = {opaqueRed, opaqueGreen, opaqueBlue, opaqueWhite};
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_TEXTURE_GEN_S);
    glTexGenfv(GL_S, GL_OBJECT_PLANE, Floats{1.0f / 8, 0, 0, 0}.data());
    glTexGenfv(GL_S, GL_EYE_PLANE, Floats{1.0f / 8, 0, 0, 0}.data());
    glTexCoord2f(0, 0.75f);
    glTranslatef(4, 0, 0);
    drawQuad(-4);
    CHECK(readPixel(1) == opaqueBlue);
    CHECK(readPixel(5) == opaqueWhite);

    glTexGeni(GL_S, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
    drawQuad(-4);
    CHECK(readPixel(5) == opaqueBlue);

    glMatrixMode(GL_TEXTURE);
    glScalef(2, 1, 1);
    glTexCoord4f(0, 0.75f, 0, 2);
    drawQuad(-4);
    CHECK(readPixel(7) == opaqueRed);
    CHECK(readPixel(9) == opaqueGreen);
}

TEST_CASE_METHOD(FixedCanvas, "a depth comparison gives an intensity, on which the alpha test can act", "[legacy]") {
    bindTexel(GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, {0.5f});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glEnable(GL_TEXTURE_GEN_R);
    glTexGendv(GL_R, GL_EYE_PLANE, std::array{1.0 / side, 0.0, 0.0, 0.0}.data());
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GEQUAL, 0.99f);
    glClearColor(0, 0, 1, 1);
    for (const GLenum mode : {GL_INTENSITY, GL_LUMINANCE}) {
        glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_TEXTURE_MODE, GLint(mode));
        glClear(GL_COLOR_BUFFER_BIT);
        drawQuad();
        CHECK(readPixel(7) == (mode == GL_INTENSITY ? opaqueBlue : Pixel{0, 0, 0, 255}));
        CHECK(readPixel(8) == opaqueWhite);
    }
}

TEST_CASE_METHOD(FixedCanvas, "every function of the alpha test compares rounded values", "[legacy]") {
    glEnable(GL_ALPHA_TEST);
    // The bits of the enumerant say whether less, equal and greater pass.
    for (GLenum function = GL_NEVER; function <= GL_ALWAYS; ++function) {
        glClear(GL_COLOR_BUFFER_BIT);
        glAlphaFunc(function, 100.25f / 255);
        for (int i = 0; i < 3; ++i) {
            glColor4ub(255, 0, 0, GLubyte(99 + i));
            drawQuad(float(i), 0, float(i + 1), 1);
        }
        for (int i = 0; i < 3; ++i) CHECK((readPixel(i) != blank) == ((function >> i & 1) != 0));
    }
}

TEST_CASE_METHOD(FixedCanvas, "fog follows section 3.10", "[legacy]") {
    glEnable(GL_FOG);
    glFogfv(GL_FOG_COLOR, Floats{0, 0, 1, 0}.data());
    glFogf(GL_FOG_DENSITY, 0.05f);
    glFogi(GL_FOG_START, 5);
    glFogi(GL_FOG_END, 25);
    glColor3f(1, 0, 0);
    for (const auto& [mode, clearness] :
         {std::pair{GL_LINEAR, 0.75f}, {GL_EXP, std::exp(-0.5f)}, {GL_EXP2, std::exp(-0.25f)}}) {
        glFogi(GL_FOG_MODE, mode);
        drawQuad(0, 0, 1, 1, -10);
        checkColor({clearness, 0, 1 - clearness, 1});
    }
}

TEST_CASE_METHOD(FixedCanvas, "a clip plane stays where the matrix of its call put it", "[legacy]") {
    glTranslatef(3, 0, 0);
    glRotatef(90, 0, 0, 1);
    glClipPlane(GL_CLIP_PLANE2, std::array{0.0, -1.0, 0.0, -2.0}.data());
    glLoadIdentity();
    glEnable(GL_CLIP_PLANE2);
    drawQuad();
    CHECK(readPixel(4) == blank);
    CHECK(std::ranges::count(takePicture(), opaqueWhite) == 11 * side);
    glRasterPos2i(4, 1);
    CHECK(floatsOf(GL_CURRENT_RASTER_POSITION_VALID)[0] == 0);
}

TEST_CASE_METHOD(FixedCanvas, "glPopAttrib restores the groups that were pushed, and no others", "[legacy]") {
    bindTexel(GL_RGB, GL_RGB, {1, 0, 1});
    glPushAttrib(GL_ENABLE_BIT | GL_TRANSFORM_BIT | GL_TEXTURE_BIT | GL_LIGHTING_BIT | GL_POLYGON_BIT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
    bindTexel(GL_RGB, GL_RGB, {0, 1, 0});
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glActiveTexture(GL_TEXTURE1);
    bindTexel(GL_RGB, GL_RGB, {});
    for (const GLenum capability : {GL_LIGHTING, GL_BLEND, GL_FOG, GL_CULL_FACE}) glEnable(capability);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glMatrixMode(GL_TEXTURE);
    glColor3f(1, 1, 0);
    glPopAttrib();

    drawQuad();
    CHECK(readPixel(5, 5) == opaqueRed);
    for (const GLenum capability : {GL_BLEND, GL_FOG, GL_CULL_FACE}) CHECK(!glIsEnabled(capability));
    CHECK(floatsOf(GL_MATRIX_MODE)[0] == GL_MODELVIEW);
    CHECK(floatsOf(GL_ACTIVE_TEXTURE)[0] == GL_TEXTURE0);
    glPopAttrib();
    CHECK(glGetError() == GL_STACK_UNDERFLOW);
}

}  // namespace
}  // namespace lanegl::test
