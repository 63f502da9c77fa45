#include "legacy/display_list.hpp"

#include "legacy/immediate.hpp"
#include "legacy/mesh.hpp"

namespace lanegl::legacy {

void ListCompiler::begin(GLenum primitiveMode) {
    // Errors belong to the execution.
    if (batch.openMode || primitiveMode > GL_POLYGON)
        return add([primitiveMode](LegacyState& gl) { beginPrimitive(gl, primitiveMode); });
    if (!batch.takes(primitiveMode)) {
        appendMesh();
        startBatch();
    }
    batch.begin(primitiveMode);
}

void ListCompiler::setAttribute(int attribute, const Vec4& value) {
    if (!hasBit(known, attribute)) {
        if (batch.openMode && batch.vertexCount() > batch.firstOpenVertex) interrupt();
        appendMesh();
        known |= 1u << attribute;
        startBatch();
    }
    values[attribute] = value;
}

void ListCompiler::addVertex(const Vec4& position) {
    if (batch.openMode) return batch.addVertex(position, values);
    add([position](LegacyState& gl) { emitVertex(gl, position); });
}

void ListCompiler::end() { batch.openMode ? batch.end() : add(&endPrimitive); }

std::shared_ptr<const DisplayList> ListCompiler::finish() {
    interrupt();
    return list;
}

// Afterwards the commands have the effect of every call so far.
void ListCompiler::interrupt() {
    appendMesh();
    if (batch.openMode) appendOpenPrimitive();
    appendAttributes(std::exchange(known, 0), values);
    startBatch();
}

void ListCompiler::appendMesh() {
    if (batch.primitives.indices.empty()) return;
    append([mesh = std::make_shared<Mesh>(gl, batch)](LegacyState& gl) { mesh->draw(gl); });
    batch.primitives.clear();
}

void ListCompiler::appendAttributes(uint32_t attributes, const AttributeValues& from) {
    for (int attribute = 0; attribute < attributeCount; ++attribute)
        if (hasBit(attributes, attribute))
            append([attribute, value = from[attribute]](LegacyState& gl) { setCurrent(gl, attribute, value); });
}

void ListCompiler::appendOpenPrimitive() {
    append([opened = *std::exchange(batch.openMode, std::nullopt)](LegacyState& gl) { beginPrimitive(gl, opened); });
    for (uint32_t i = batch.firstOpenVertex; i < batch.vertexCount(); ++i) {
        AttributeValues vertex{};
        for (int attribute = 0; attribute < attributeCount; ++attribute)
            if (hasBit(batch.attributes(), attribute)) vertex[attribute] = batch.values(attribute)[i];
        appendAttributes(known, vertex);
        append([position = vertex[positionAttribute]](LegacyState& gl) { emitVertex(gl, position); });
    }
}

void ListCompiler::startBatch() {
    batch.clear();
    for (int attribute = 0; attribute < attributeCount; ++attribute)
        if (hasBit(known, attribute)) batch.addAttribute(attribute, {});
}

}  // namespace lanegl::legacy
