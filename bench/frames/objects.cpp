#include "frames/objects.hpp"

#include <stdexcept>

namespace lanegl::frames {
namespace {

std::string logOf(GLuint object, decltype(glGetShaderInfoLog) getLog) {
    char log[4096] = "";
    getLog(object, sizeof log, nullptr, log);
    return log;
}

GLuint attachShader(GLuint program, GLenum stage, const std::string& source) {
    const char* parts[] = {source.starts_with("#version") ? "" : "#version 300 es\nprecision highp float;\n",
                           source.c_str()};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, parts, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return shader;
}

void attachRenderbuffer(GLenum attachment, GLenum format, Size size, int samples) {
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

Target makeDepthTarget(Size size, int samples) {
    Target target{size, 0, {}};
    glGenFramebuffers(1, &target.framebuffer);
    target.bind();
    attachRenderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, size, samples);
    return target;
}

}  // namespace

GLuint makeProgram(const std::string& vertexSource, const std::string& fragmentSource) {
    const GLuint program = glCreateProgram();
    const GLuint vertexShader = attachShader(program, GL_VERTEX_SHADER, vertexSource);
    const GLuint fragmentShader = attachShader(program, GL_FRAGMENT_SHADER, fragmentSource);
    for (GLuint location = 0; const char* name : {"position", "normal", "uv", "place"})
        glBindAttribLocation(program, location++, name);
    glLinkProgram(program);
    GLint isLinked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
    if (!isLinked) {
        throw std::runtime_error("a program did not link:\n" + logOf(vertexShader, glGetShaderInfoLog) +
                                 logOf(fragmentShader, glGetShaderInfoLog) + logOf(program, glGetProgramInfoLog));
    }
    glUseProgram(program);
    return program;
}

GLint uniform(const char* name) {
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation(program, name);
}

const char* const coverShader = R"(
    out vec2 at;
    void main() {
        at = vec2(gl_VertexID % 2, gl_VertexID / 2);
        gl_Position = vec4(2.0 * at - 1.0, 0.0, 1.0);
    })";

const char* const copyingShader = R"(
    uniform sampler2D image;
    in vec2 at;
    out vec4 color;
    void main() { color = texture(image, at); })";

void drawCover() {
    glBindVertexArray(0);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

GLuint makeTexture(GLenum filter) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, name, GLint(filter));
    for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, name, GL_CLAMP_TO_EDGE);
    return texture;
}

GLuint makeTexture(Size size, GLenum format, int levels) {
    const GLuint texture = makeTexture();
    glTexStorage2D(GL_TEXTURE_2D, levels, format, size.width, size.height);
    return texture;
}

GLuint makeMipmapped(const Picture& picture) {
    const GLuint texture = makeTexture(GL_LINEAR);
    const auto [width, height] = picture.size;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) glTexParameteri(GL_TEXTURE_2D, name, GL_REPEAT);
    return texture;
}

void bindToUnit(int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

void Target::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.width, size.height);
}

void Target::clear() const {
    bind();
    glClearColor(0.1f, 0.1f, 0.15f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void Target::readInto(Picture& picture) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
}

Picture Target::read() const {
    Picture picture(size);
    readInto(picture);
    return picture;
}

Target makeTarget(Size size, const std::vector<GLenum>& formats) {
    Target target = makeDepthTarget(size, 0);
    std::vector<GLenum> attachments;
    for (const GLenum format : formats) {
        target.textures.push_back(makeTexture(size, format));
        attachments.push_back(GL_COLOR_ATTACHMENT0 + attachments.size());
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachments.back(), GL_TEXTURE_2D, target.textures.back(), 0);
    }
    glDrawBuffers(GLsizei(attachments.size()), attachments.data());
    return target;
}

Target makeMultisampledTarget(Size size) {
    constexpr int samples = 4;
    Target target = makeDepthTarget(size, samples);
    attachRenderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, size, samples);
    return target;
}

void blit(const Target& from, const Target& to, GLenum filter) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to.framebuffer);
    glBlitFramebuffer(0, 0, from.size.width, from.size.height, 0, 0, to.size.width, to.size.height, GL_COLOR_BUFFER_BIT,
                      filter);
}

Picture show(GLuint texture, Size size, int level) {
    GLint read = 0, drawn = 0;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
    const Target target = makeTarget({size.width >> level, size.height >> level});
    const GLuint program = makeProgram(coverShader, R"(
        uniform highp sampler2D image;
        uniform int level;
        out vec4 color;
        void main() { color = texelFetch(image, ivec2(gl_FragCoord.xy), level); })");
    glUniform1i(uniform("level"), level);
    glBindTexture(GL_TEXTURE_2D, texture);
    if (level > 0) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    drawCover();
    glDeleteProgram(program);
    Picture picture = target.read();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn);
    return picture;
}

}  // namespace lanegl::frames
