// Matrices and clip planes.
#include <bit>

#include "legacy/rows.hpp"

namespace lanegl::legacy {
namespace {

MatrixStack& stackOf(LegacyState& gl, GLenum mode) {
    if (mode == GL_MODELVIEW) return gl.fixed.modelview;
    return mode == GL_PROJECTION ? gl.fixed.projection : gl.fixed.textureMatrices[gl.activeFixedUnit()];
}

MatrixStack& currentStack(LegacyState& gl) { return stackOf(gl, gl.fixed.transform.matrixMode); }

void matrixMode(LegacyState& gl, GLenum mode) {
    if (!isOneOf(mode, GL_MODELVIEW, GL_PROJECTION, GL_TEXTURE)) refuseEnum("mode", mode);
    gl.fixed.transform.matrixMode = mode;
}

void pushMatrix(LegacyState& gl) {
    MatrixStack& stack = currentStack(gl);
    if (stack.depth == maxMatrixDepth) fail(GL_STACK_OVERFLOW, "the stack holds ", maxMatrixDepth, " matrices already");
    stack.matrices[stack.depth] = stack.top();
    ++stack.depth;
}

void popMatrix(LegacyState& gl) {
    MatrixStack& stack = currentStack(gl);
    if (stack.depth == 1) fail(GL_STACK_UNDERFLOW, "no matrix has been pushed");
    --stack.depth;
}

void load(LegacyState& gl, const Mat4& matrix) { currentStack(gl).top() = matrix; }

void multiply(LegacyState& gl, const Mat4& matrix) {
    Mat4& top = currentStack(gl).top();
    top = top * matrix;
}

enum class Order { ByColumn, ByRow };

template <auto use, Order order, class T>
void withMatrix(LegacyState& gl, const T* elements) {
    Mat4 matrix;
    for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = float(elements[i]);
    listed<use>(gl, order == Order::ByRow ? transposed(matrix) : matrix);
}

void loadIdentity(LegacyState& gl) { load(gl, identity); }

void translateBy(LegacyState& gl, GLfloat x, GLfloat y, GLfloat z) {
    Mat4& top = currentStack(gl).top();
    top[3] = top * Vec4{x, y, z, 1};
}

void scaleBy(LegacyState& gl, GLfloat x, GLfloat y, GLfloat z) {
    Mat4& top = currentStack(gl).top();
    top = {top[0] * x, top[1] * y, top[2] * z, top[3]};
}

void rotateBy(LegacyState& gl, GLfloat degrees, GLfloat x, GLfloat y, GLfloat z) {
    multiply(gl, rotation(degrees, {x, y, z, 0}));
}

Vec4 requireVolume(float width, float height, float depth) {
    if (width == 0 || height == 0 || depth == 0) fail(GL_INVALID_VALUE, "opposite planes of the volume must differ");
    return {width, height, depth, 0};
}

void frustum(LegacyState& gl, GLfloat left, GLfloat right, GLfloat bottom, GLfloat top, GLfloat near, GLfloat far) {
    if (near <= 0 || far <= 0) fail(GL_INVALID_VALUE, "zNear and zFar must be above 0");
    const Vec4 size = requireVolume(right - left, top - bottom, far - near);
    multiply(gl, {{{2 * near / size[0], 0, 0, 0},
                   {0, 2 * near / size[1], 0, 0},
                   {(right + left) / size[0], (top + bottom) / size[1], -(far + near) / size[2], -1},
                   {0, 0, -2 * far * near / size[2], 0}}});
}

void ortho(LegacyState& gl, GLfloat left, GLfloat right, GLfloat bottom, GLfloat top, GLfloat near, GLfloat far) {
    const Vec4 size = requireVolume(right - left, top - bottom, far - near);
    multiply(gl, {{{2 / size[0], 0, 0, 0},
                   {0, 2 / size[1], 0, 0},
                   {0, 0, -2 / size[2], 0},
                   {-(right + left) / size[0], -(top + bottom) / size[1], -(far + near) / size[2], 1}}});
}

Vec4& planeNamed(LegacyState& gl, GLenum plane) {
    if (plane - GL_CLIP_PLANE0 >= maxDistances) failEnum("plane", plane);
    return gl.fixed.transform.clipPlanes[plane - GL_CLIP_PLANE0];
}

void setClipPlane(LegacyState& gl, GLenum plane, const Vec4& equation) {
    planeNamed(gl, plane) = planeBefore(inverseOf(gl.fixed.modelview.top()), equation);
}

Value getClipPlane(ContextState& gl, GLenum plane) { return Value::listOf(planeNamed(legacyOf(gl), plane)); }

struct StackNames {
    GLenum mode, matrix, transpose, depth, maxDepth;
};

constexpr StackNames stackNames[] = {
    {GL_MODELVIEW, GL_MODELVIEW_MATRIX, GL_TRANSPOSE_MODELVIEW_MATRIX, GL_MODELVIEW_STACK_DEPTH,
     GL_MAX_MODELVIEW_STACK_DEPTH},
    {GL_PROJECTION, GL_PROJECTION_MATRIX, GL_TRANSPOSE_PROJECTION_MATRIX, GL_PROJECTION_STACK_DEPTH,
     GL_MAX_PROJECTION_STACK_DEPTH},
    {GL_TEXTURE, GL_TEXTURE_MATRIX, GL_TRANSPOSE_TEXTURE_MATRIX, GL_TEXTURE_STACK_DEPTH, GL_MAX_TEXTURE_STACK_DEPTH},
};

Value valueOf(const Mat4& matrix) { return Value::listOf(std::bit_cast<std::array<float, 16>>(matrix)); }

}  // namespace

OptionalValue transformParameter(LegacyState& gl, GLenum name) {
    if (name == GL_MATRIX_MODE) return gl.fixed.transform.matrixMode;
    for (const StackNames& names : stackNames) {
        if (name == names.matrix) return valueOf(stackOf(gl, names.mode).top());
        if (name == names.transpose) return valueOf(transposed(stackOf(gl, names.mode).top()));
        if (name == names.depth) return stackOf(gl, names.mode).depth;
        if (name == names.maxDepth) return maxMatrixDepth;
    }
    return {};
}

std::vector<EntryPoint> transformEntryPoints() {
    using enum Order;
    using Plane = Components<listed<setClipPlane>, Integers::Plain, GLdouble, std::make_index_sequence<4>, GLenum>;
    return {
        LANEGL_ENTRY(glClipPlane, Plane::vector),
        LANEGL_ENTRY(glFrustum, listed<frustum>),
        LANEGL_ENTRY(glGetClipPlane, storeAnswer<getClipPlane, GLdouble>),
        LANEGL_ENTRY(glLoadIdentity, listed<loadIdentity>),
        LANEGL_ENTRY(glLoadMatrixd, withMatrix<load, ByColumn, GLdouble>),
        LANEGL_ENTRY(glLoadMatrixf, withMatrix<load, ByColumn, GLfloat>),
        LANEGL_ENTRY(glLoadTransposeMatrixd, withMatrix<load, ByRow, GLdouble>),
        LANEGL_ENTRY(glLoadTransposeMatrixf, withMatrix<load, ByRow, GLfloat>),
        LANEGL_ENTRY(glMatrixMode, listed<matrixMode>),
        LANEGL_ENTRY(glMultMatrixd, withMatrix<multiply, ByColumn, GLdouble>),
        LANEGL_ENTRY(glMultMatrixf, withMatrix<multiply, ByColumn, GLfloat>),
        LANEGL_ENTRY(glMultTransposeMatrixd, withMatrix<multiply, ByRow, GLdouble>),
        LANEGL_ENTRY(glMultTransposeMatrixf, withMatrix<multiply, ByRow, GLfloat>),
        LANEGL_ENTRY(glOrtho, listed<ortho>),
        LANEGL_ENTRY(glPopMatrix, listed<popMatrix>),
        LANEGL_ENTRY(glPushMatrix, listed<pushMatrix>),
        LANEGL_ENTRY(glRotated, listed<rotateBy>),
        LANEGL_ENTRY(glRotatef, listed<rotateBy>),
        LANEGL_ENTRY(glScaled, listed<scaleBy>),
        LANEGL_ENTRY(glScalef, listed<scaleBy>),
        LANEGL_ENTRY(glTranslated, listed<translateBy>),
        LANEGL_ENTRY(glTranslatef, listed<translateBy>),
    };
}

}  // namespace lanegl::legacy
