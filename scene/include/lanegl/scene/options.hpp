#pragma once

#include <lanegl/scene/frame.hpp>

namespace lanegl::scene {

// An animation or a variant is given by its name, or else by its number, counted from 0.
struct LoadOptions {
    std::optional<double> time{};            // in seconds; with neither this nor `animation`, a model is at rest
    std::optional<std::string> animation{};  // the first, if there is only a time
    std::optional<std::string> variant{};
    std::vector<std::filesystem::path> allowedFolders{};  // whose trees a model may read, besides its own folder's
    // In degrees. Replaces the normals: faces that meet at less than this angle are shaded as one curved surface.
    std::optional<double> smoothAngle{};
    std::optional<Rgba8> color{};  // of one plain material, which replaces the model's own and its vertex colours
};

// A model's file, in memory.
struct ModelBytes {
    std::span<const std::byte> contents;
    std::string format{};            // a file's suffix, such as glb; by default, the contents tell
    std::filesystem::path folder{};  // where the files that it names are; by default, it may read none
};

// A mesh of triangles, or without faces a cloud of points. The scene copies what it needs.
struct MeshArrays {
    std::span<const float> positions;         // x, y and z for each vertex
    std::span<const std::uint32_t> faces{};   // three vertices for each triangle
    std::span<const float> normals{};         // without them, faces are flat unless `smooth` is set
    std::span<const std::uint8_t> colors{};   // sRGB, with or without alpha, for each vertex
    std::span<const float> uvs{};             // from the texture's top left corner
    std::span<const std::uint8_t> texture{};  // sRGB, with or without alpha, and the top row first
    Size textureSize{};
    std::optional<Rgba8> color{};  // multiplies the colours and the texture; a mesh with neither is grey by default
    bool smooth = false;
    bool unlit = false;       // it shows its colours as they are
    bool doubleSided = true;  // if not, a face shows only where its corners go anticlockwise, which is quicker
    std::string name{};
};

enum class UpAxis { X, Y, Z, MinusX, MinusY, MinusZ };

// The light from every direction.
struct Panorama;
// Reads an equirectangular Radiance (.hdr) or OpenEXR file.
[[gnu::visibility("default")]] std::shared_ptr<const Panorama> loadPanorama(const std::filesystem::path& path);

struct ShaderFile {
    std::string name;  // as messages call it
    std::string text;  // in GLSL ES 3.00

    bool operator==(const ShaderFile&) const = default;
};

// Light and shading.
struct Look {
    std::shared_ptr<const Panorama> environment{};  // instead of the studio
    bool fixedStudio = false;                       // it stands still around the scene, instead of following the camera
    std::optional<ShaderFile> vertexShader{};
    std::optional<ShaderFile> fragmentShader{};
    double exposure = 1;             // multiplies the light that reaches the camera
    double environmentRotation = 0;  // of the studio or the panorama, in degrees, as a camera's azimuth goes round

    bool operator==(const Look&) const = default;
};

inline constexpr Size defaultSize{512, 512};
inline constexpr Rgba8 defaultBackground{0x42, 0x49, 0x56, 0xFF};  // white models and black ones both show against it

struct RenderOptions {
    // By default a calibrated camera's own, and otherwise defaultSize. Such a camera keeps its width of view.
    std::optional<Size> size{};
    Camera camera{};
    Passes passes{Pass::Color};
    Rgba8 background = defaultBackground;
    float pointSize = 3;  // in pixels
    Look look{};
    double timeLimit = std::numeric_limits<double>::infinity();  // in seconds; past it, the call throws

    // A soft shadow on a ground below the scene, and ambient occlusion. By default a picture has both and a dataset
    // neither. A dataset is a frame with other passes than the colour, a background that is not opaque, a calibrated
    // camera or a fixed studio.
    std::optional<bool> shadow{};
    std::optional<bool> occlusion{};
    bool edges = false;      // lines along creases, borders and outlines
    bool wireframe = false;  // lines along the sides of every triangle
    int supersample = 1;     // the colour is drawn this many times as wide and as high, and averaged down
};

}  // namespace lanegl::scene
