// The C++ half of small_draws.mjs, which writes the scene and says when to draw. For each line that it reads, this
// draws one frame and prints the milliseconds that took, on the clock and on the processors. At the end it writes the
// last frame beside the scene.
#include <array>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>

#include <lanegl/webgl.hpp>

namespace {

using namespace lanegl;

constexpr int width = 1280, height = 720, textureSide = 64;

struct Prop {
    std::array<float, 16> model;
    std::array<float, 3> tint;
    float material, texture, shape;
};

struct Material {
    WebGLProgram program;
    WebGLUniformLocation model, tint;
};

struct Shape {
    WebGLVertexArrayObject array;
    GLsizei indices;
};

template <class T = char>
std::vector<T> readFile(const std::string& name) {
    std::vector<T> contents(std::filesystem::file_size(name) / sizeof(T));
    std::ifstream(name, std::ios::binary).read(reinterpret_cast<char*>(contents.data()), contents.size() * sizeof(T));
    return contents;
}

// Of the files PREFIX0, PREFIX1 and so on.
auto makeEach(const std::string& prefix, const auto& make) {
    std::vector<decltype(make(prefix))> made;
    while (std::filesystem::exists(prefix + std::to_string(made.size())))
        made.push_back(make(prefix + std::to_string(made.size())));
    return made;
}

Material makeMaterial(Context& gl, const std::string& name) {
    const WebGLProgram program = gl.createProgram();
    for (const GLenum type : {gl.VERTEX_SHADER, gl.FRAGMENT_SHADER}) {
        const std::vector<char> source = readFile(type == gl.VERTEX_SHADER ? "vertex" : name);
        const WebGLShader shader = gl.createShader(type);
        gl.shaderSource(shader, {source.data(), source.size()});
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return {program, gl.getUniformLocation(program, "model"), gl.getUniformLocation(program, "tint")};
}

WebGLTexture makeTexture(Context& gl, const std::string& name) {
    const WebGLTexture texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, textureSide, textureSide, 0, gl.RGBA, gl.UNSIGNED_BYTE, readFile(name));
    gl.generateMipmap(gl.TEXTURE_2D);
    return texture;
}

Shape makeShape(Context& gl, const std::string& name) {
    const auto indices = readFile<uint16_t>(name + "indices");
    const WebGLVertexArrayObject array = gl.createVertexArray();
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, readFile(name), gl.STATIC_DRAW);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
    return {array, GLsizei(indices.size())};
}

}  // namespace

int main() try {
    Context gl({.width = width, .height = height, .antialias = false});
    const auto materials = makeEach("material", [&](const std::string& name) { return makeMaterial(gl, name); });
    const auto textures = makeEach("texture", [&](const std::string& name) { return makeTexture(gl, name); });
    const auto shapes = makeEach("shape", [&](const std::string& name) { return makeShape(gl, name); });
    const auto props = readFile<Prop>("props");
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);

    std::vector<char> pixels(size_t(4) * width * height);
    for (std::string line; std::getline(std::cin, line);) {
        const auto start = std::chrono::steady_clock::now();
        const std::clock_t processorStart = std::clock();
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        const Prop* previous = nullptr;
        for (const Prop& prop : props) {
            const Material& material = materials[size_t(prop.material)];
            const Shape& shape = shapes[size_t(prop.shape)];
            if (!previous || previous->material != prop.material) gl.useProgram(material.program);
            if (!previous || previous->texture != prop.texture)
                gl.bindTexture(gl.TEXTURE_2D, textures[size_t(prop.texture)]);
            gl.uniformMatrix4fv(material.model, false, prop.model);
            gl.uniform3fv(material.tint, prop.tint);
            gl.bindVertexArray(shape.array);
            gl.drawElements(gl.TRIANGLES, shape.indices, gl.UNSIGNED_SHORT, 0);
            previous = &prop;
        }
        gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
        std::cout << elapsed.count() << ' ' << 1000.0 * double(std::clock() - processorStart) / CLOCKS_PER_SEC << '\n'
                  << std::flush;
    }
    std::ofstream("pixels", std::ios::binary).write(pixels.data(), std::ssize(pixels));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
