// What lanegl-import makes of a file, and the bytes in which it hands that back. Both ends come from one build.
#pragma once

#include <cstring>
#include <glm/vec2.hpp>
#include <type_traits>

#include "model/error.hpp"
#include "model/model.hpp"

namespace lanegl::scene::imported {

inline constexpr int outOfMemoryStatus = 3;  // with which the program exits
inline constexpr std::string_view unreadable = "the file is damaged, or uses something that assimp cannot read";

struct Map {
    std::string file;  // as the model names it; empty if there is no map
    glm::vec2 offset{0};
    glm::vec2 scale{1};
    bool isClamped = false;
};

// A material as its file has it. The maps all use TEXCOORD_0.
struct Finish {
    std::string name;
    std::optional<glm::vec3> diffuse, specular, emissive;
    std::optional<float> shininess, opacity, roughness, metallic;
    Map diffuseMap, opacityMap, emissiveMap, normalMap, bumpMap, roughnessMap, metallicMap, occlusionMap;
    bool unlit = false;
};

struct Take {
    Clip clip;
    Animation animation;
};

struct Import {
    std::string failure;  // if it is not empty, the rest is
    // It has no materials or images: a primitive names a finish. COLOR_0 is sRGB, on any scale.
    Model model;
    std::vector<Finish> finishes;
    std::vector<Take> takes;
    std::map<std::string, SharedBytes> embedded;  // images, by Map::file
    bool hasLinearColors = false;                 // in its finishes; otherwise they are sRGB
};

// Calls visit(members...) with those that cross between the processes.
template <class T, class Visit>
void visitMembers(T& it, Visit& visit) {
    using Type = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Type, Import>)
        visit(it.failure, it.model, it.finishes, it.takes, it.embedded, it.hasLinearColors);
    else if constexpr (std::is_same_v<Type, Model>)
        visit(it.buffers, it.meshes, it.skins, it.nodes, it.warnings, it.isZUp);
    else if constexpr (std::is_same_v<Type, Mesh>)
        visit(it.name, it.primitives);
    else if constexpr (std::is_same_v<Type, MeshPrimitive>)
        visit(it.mode, it.attributes, it.indices, it.material, it.morphTargets);
    else if constexpr (std::is_same_v<Type, Accessor>)
        visit(it.buffer, it.size, it.type, it.stride, it.count);
    else if constexpr (std::is_same_v<Type, Skin>)
        visit(it.joints, it.inverseBindMatrices);
    else if constexpr (std::is_same_v<Type, ModelNode>)
        visit(it.name, it.transform, it.children, it.mesh, it.skin, it.intrinsics, it.morphWeights);
    else if constexpr (std::is_same_v<Type, ModelLens>)
        visit(it.name, it.halfHeight, it.aspect, it.nearest, it.farthest);
    else if constexpr (std::is_same_v<Type, Take>)
        visit(it.clip.name, it.clip.seconds, it.animation.channels, it.animation.restPoses);
    else if constexpr (std::is_same_v<Type, Channel>)
        visit(it.node, it.property, it.input, it.output);
    else if constexpr (std::is_same_v<Type, Trs>)
        visit(it.translation, it.rotation, it.scale);
    else if constexpr (std::is_same_v<Type, Finish>)
        visit(it.name, it.diffuse, it.specular, it.emissive, it.shininess, it.opacity, it.roughness, it.metallic,
              it.diffuseMap, it.opacityMap, it.emissiveMap, it.normalMap, it.bumpMap, it.roughnessMap, it.metallicMap,
              it.occlusionMap, it.unlit);
    else
        visit(it.file, it.offset, it.scale, it.isClamped);
}

// A number, or one of glm's vectors or matrices: any bytes are a value of it.
template <class T>
concept Plain =
    (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || std::is_enum_v<T> || requires { typename T::length_type; };

inline constexpr size_t bufferAlignment = 16;

// Gives write(bytes) a piece at a time.
template <class Write>
class Encoder {
public:
    explicit Encoder(Write write) : write(write) {}

    void operator()(const auto&... values) { (put(values), ...); }

private:
    void putBytes(std::span<const std::byte> bytes) {
        write(bytes);
        written += bytes.size();
    }
    void put(bool flag) { put(uint8_t(flag)); }
    void put(const std::string& text) {
        put(text.size());
        putBytes(std::as_bytes(std::span(text)));
    }
    void put(const SharedBytes& bytes) {
        put(bytes.size());
        while (written % bufferAlignment != 0) put(false);
        putBytes(bytes.span());
    }
    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }
    template <class T>
    void put(const std::vector<T>& values) {
        put(values.size());
        for (const T& value : values) put(value);
    }
    template <class Key, class T, class Less>
    void put(const std::map<Key, T, Less>& values) {
        put(values.size());
        for (const auto& [key, value] : values) (*this)(key, value);
    }
    template <class T>
    void put(const T& value) {
        if constexpr (Plain<T>)
            putBytes(std::as_bytes(std::span(&value, 1)));
        else
            visitMembers(value, *this);
    }

    Write write;
    size_t written = 0;
};

// Reads what an Encoder wrote. Buffers are slices of the message.
class Decoder {
public:
    explicit Decoder(SharedBytes message) : message(std::move(message)) {}

    void operator()(auto&... values) { (get(values), ...); }

private:
    SharedBytes take(size_t bytes) {
        if (!message.holds(place, bytes)) throw Error("the importer's answer is cut short");
        return message.slice(std::exchange(place, place + bytes), bytes);
    }
    template <class T>
    T next() {
        T value{};
        get(value);
        return value;
    }
    void get(bool& flag) { flag = next<uint8_t>() != 0; }
    void get(std::string& text) { text = take(next<size_t>()).text(); }
    void get(SharedBytes& bytes) {
        const auto size = next<size_t>();
        take(-place % bufferAlignment);
        bytes = take(size);
    }
    template <class T>
    void get(std::optional<T>& value) {
        if (next<bool>()) value = next<T>();
    }
    template <class T>
    void get(std::vector<T>& values) {
        for (auto count = next<size_t>(); count > 0; --count) values.push_back(next<T>());
    }
    template <class Key, class T, class Less>
    void get(std::map<Key, T, Less>& values) {
        for (auto count = next<size_t>(); count > 0; --count) get(values[next<Key>()]);
    }
    template <class T>
    void get(T& value) {
        if constexpr (Plain<T>)
            std::memcpy(&value, take(sizeof value).data(), sizeof value);
        else
            visitMembers(value, *this);
    }

    SharedBytes message;
    size_t place = 0;
};

}  // namespace lanegl::scene::imported
