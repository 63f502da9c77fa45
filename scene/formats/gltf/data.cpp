#include "formats/gltf/data.hpp"

#include <cstring>

#include "formats/gltf/choice.hpp"
#include "formats/gltf/meshopt.hpp"
#include "model/accessors.hpp"

namespace lanegl::scene::gltf {
namespace {

constexpr GLenum componentTypes[] = {GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT, GL_FLOAT};

struct Shape {
    std::string_view name;
    int components;
};
constexpr int matrixComponents = 16;
// Nothing that is drawn is a MAT2 or a MAT3.
constexpr Shape shapes[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", matrixComponents}};

size_t componentBytes(const Accessor& accessor) { return elementBytes({.size = 1, .type = accessor.type}); }

// Of a matrix too, which is more than elementBytes takes.
size_t tightStride(const Accessor& accessor) { return accessor.size * componentBytes(accessor); }

Accessor tightAccessor(const Json& componentType, int size, const Json& count) {
    Accessor accessor{.size = size, .type = choose(componentType, componentTypes), .count = count.whole()};
    if (accessor.count == 0) count.fail("must be at least 1");
    accessor.stride = tightStride(accessor);
    return accessor;
}

SharedBytes readBuffer(const Json& json, const std::optional<SharedBytes>& binaryChunk, UriLoader& uris) {
    const SharedBytes contents = json["uri"] || !binaryChunk ? uris.load(json) : *binaryChunk;
    const size_t length = json["byteLength"].whole();
    if (length > contents.size())
        throw Error("{} is cut short: it should have {} bytes, but has {}", describeResource(json), length,
                    contents.size());
    return contents.slice(0, length);
}

SharedBytes sliceOf(const SharedBytes& source, const Json& json) {
    const size_t offset = json["byteOffset"].whole(0);
    const size_t length = json["byteLength"].whole();
    if (!source.holds(offset, length))
        json.fail(fmt::format("needs {} bytes, but its buffer has {}", offset + length, source.size()));
    return source.slice(offset, length);
}

}  // namespace

Data::Data(const Json& document, const std::optional<SharedBytes>& binaryChunk, UriLoader& uris,
           std::vector<SharedBytes>& buffers)
    : binaryChunk(binaryChunk),
      uris(uris),
      declaredBuffers(document["buffers"].items()),
      loadedBuffers(declaredBuffers.size()),
      views(document["bufferViews"].items()),
      isViewRead(views.size()),
      accessors(document["accessors"].items()),
      known(accessors.size()),
      buffers(buffers) {
    // Views may overlap, and each is decompressed and drawn from on its own.
    Budget bytes = viewLimit;
    for (const Json& json : views) {
        const Json meshopt = meshoptOf(json);
        bytes.spend(meshopt ? measureMeshopt(meshopt) : json["byteLength"].whole(0));
    }
    buffers.resize(views.size());
}

size_t Data::useView(const Json& reference) {
    const size_t index = reference.index(views.size(), "buffer views");
    if (isViewRead[index]) return index;
    const Json meshopt = meshoptOf(views[index]);
    buffers[index] = meshopt ? decodeMeshopt(meshopt, readRange(meshopt)) : readRange(views[index]);
    isViewRead[index] = true;
    return index;
}

SharedBytes Data::readRange(const Json& json) {
    const size_t index = json["buffer"].index(declaredBuffers.size(), "buffers");
    std::optional<SharedBytes>& buffer = loadedBuffers[index];
    if (!buffer) buffer = readBuffer(declaredBuffers[index], index == 0 ? binaryChunk : std::nullopt, uris);
    return sliceOf(*buffer, json);
}

bool Data::isEmpty(const Json& reference) const {
    return accessors[reference.index(accessors.size(), "accessors")]["count"].whole() == 0;
}

bool Data::isNormalized(const Json& reference) const {
    return accessors[reference.index(accessors.size(), "accessors")]["normalized"].boolean(false);
}

Accessor Data::addDecoded(Accessor accessor, const std::function<void(std::byte*)>& fill) {
    decoding.spend(accessor.count * accessor.stride);
    std::vector<std::byte> elements(accessor.count * accessor.stride);
    fill(elements.data());
    accessor.buffer = buffers.size();
    buffers.emplace_back(std::move(elements));
    return accessor;
}

Accessor Data::vectors(const Json& reference) {
    const Accessor result = accessor(reference);
    if (result.size == matrixComponents) reference.fail("must not name an accessor of matrices");
    return result;
}

std::vector<glm::mat4> Data::matrices(const Json& reference, size_t most) {
    const Accessor source = accessor(reference);
    if (source.size != matrixComponents || source.type != GL_FLOAT)
        reference.fail("must name a MAT4 accessor of floats");
    std::vector<glm::mat4> result(std::min(source.count, most));
    const std::vector<std::byte> bytes = tightCopy(slice(source, 0, result.size()));
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(result)).begin());
    return result;
}

Accessor Data::accessor(const Json& reference) {
    const size_t index = reference.index(accessors.size(), "accessors");
    if (!known[index]) known[index] = readAccessor(accessors[index]);
    return *known[index];
}

Accessor Data::readAccessor(const Json& json) {
    Accessor tight =
        tightAccessor(json["componentType"], choose(json["type"], shapes, &Shape::name).components, json["count"]);
    tight.normalized = json["normalized"].boolean(false);
    const std::optional<Accessor> stored = json["bufferView"] ? std::optional(locate(json, tight)) : std::nullopt;
    const Json sparse = json["sparse"];
    const bool isSparse = sparse && sparse["count"].whole() > 0;
    if (stored && !isSparse) return *stored;

    const size_t bytes = tight.count * tight.stride;
    concerning(json.path(), [&] { expansion.spend(bytes); });
    std::vector<std::byte> elements = stored ? tightCopy(*stored) : std::vector<std::byte>(bytes);
    if (isSparse) substitute(sparse, tight, elements);
    tight.buffer = buffers.size();
    buffers.emplace_back(std::move(elements));
    return tight;
}

// Places a tight accessor in the view that `json` names.
Accessor Data::locate(const Json& json, Accessor accessor) {
    constexpr size_t maxStride = 252;
    const size_t element = tightStride(accessor);
    accessor.buffer = useView(json["bufferView"]);
    accessor.offset = json["byteOffset"].whole(0);
    const size_t stride = views[accessor.buffer]["byteStride"].whole(0);
    accessor.stride = stride == 0 ? element : stride;  // as in glTF 1.0 and OpenGL
    if (accessor.stride < element || accessor.stride > maxStride)
        json.fail(fmt::format("needs a byteStride of {} to {}, not {}", element, maxStride, accessor.stride));
    if (const size_t unit = componentBytes(accessor); accessor.offset % unit != 0 || accessor.stride % unit != 0)
        json.fail(fmt::format("needs a byteOffset and a byteStride that are multiples of {}", unit));
    const size_t end = accessor.offset + (accessor.count - 1) * accessor.stride + element;  // below 2^62
    if (const size_t available = buffers[accessor.buffer].size(); end > available)
        json.fail(fmt::format("needs {} bytes, but its buffer view has {}", end, available));
    return accessor;
}

void Data::substitute(const Json& sparse, const Accessor& dense, std::vector<std::byte>& elements) {
    const Accessor places =
        locate(sparse["indices"], tightAccessor(sparse["indices"]["componentType"], 1, sparse["count"]));
    if (places.count > dense.count) sparse["count"].fail(fmt::format("is more than the accessor's {}", dense.count));
    const std::vector<std::byte> replacements = tightCopy(locate(sparse["values"], slice(dense, 0, places.count)));
    const std::vector<uint32_t> indices = concerning(sparse.path(), [&] { return decodeIndices(buffers, places); });
    for (size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] >= dense.count)
            sparse.fail(fmt::format("replaces element {}, but there are only {}", indices[i], dense.count));
        std::memcpy(&elements[indices[i] * dense.stride], &replacements[i * dense.stride], dense.stride);
    }
}

std::vector<std::byte> Data::tightCopy(const Accessor& accessor) const {
    const size_t element = tightStride(accessor);
    const std::byte* first = buffers[accessor.buffer].data() + accessor.offset;
    std::vector<std::byte> result(accessor.count * element);
    for (size_t i = 0; i < accessor.count; ++i) std::memcpy(&result[i * element], first + i * accessor.stride, element);
    return result;
}

}  // namespace lanegl::scene::gltf
