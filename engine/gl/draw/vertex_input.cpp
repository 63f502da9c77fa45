#include "gl/draw/vertex_input.hpp"

#include <algorithm>
#include <bit>

#include "gl/context/context_state.hpp"
#include "gl/programs/programs.hpp"
#include "pipeline/record/gathered_vertices.hpp"
#include "pipeline/record/index_cache.hpp"
#include "platform/virtual_memory.hpp"

namespace lanegl::core {
namespace {

template <class Visit>
void forEachBit(uint32_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

// "attribute 1 (normal)"
std::string describe(const ProgramInterface& interface, int location) {
    std::string text = "attribute " + std::to_string(location);
    for (const ActiveAttribute& attribute : interface.attributes)
        if (attribute.location >= 0 && location >= attribute.location &&
            location < attribute.location + basicTypeOf(attribute.type).columns)
            return text + " (" + attribute.name + ")";
    return text;
}

// A program that forgets to bind its buffer passes an offset for an address, and one with a wrong count or index asks
// for a huge stretch. Asking the kernel about every array would slow every draw, so an answer holds for a pass.
void requireClientMemory(ContextState& gl, ByteRange range) {
    if (intptr_t(range.begin) > intptr_t(UINT32_MAX) && range.size() < 1 << 20) return;
    const Serial pass = gl.renderer().latestSerial();
    auto& [knownIn, known] = gl.vertices.clientMemory;
    const bool holds = knownIn == pass && !gl.renderer().isDone(pass);
    if (holds && range.begin <= range.end && known.contains(range)) return;
    if (!isMapped(range.begin, range.size()))
        fail(GL_INVALID_OPERATION, "an array has no buffer, and its ", range.size(), " bytes at address ", range.begin,
             " are not the program's memory");
    gl.vertices.clientMemory = {pass, holds && known.overlaps(range) ? known.spanning(range) : range};
}

// The pass copies a short stretch of client memory into its records. A long one gets storage, which the budget counts.
const BufferStorage* storageForClientMemory(ContextState& gl, ByteRange range, TransientStorage& transients) {
    requireClientMemory(gl, range);
    if (range.size() <= 64 << 10) return nullptr;
    return transients.emplace_back(makeStorage(gl, reinterpret_cast<const void*>(range.begin), range.size())).get();
}

void requireUnmapped(const ContextState& gl, const BufferObject* buffer, int location) {
    if (buffer && buffer->isMapped())
        fail(GL_INVALID_OPERATION, "the buffer of ", describe(gl.program->interface(), location), " is mapped");
}

void requireBuffers(const ContextState& gl, const ProgramBinary& binary) {
    forEachBit(gl.vertices.array->enabled, [&](int location) {
        if (!gl.vertices.array->attributes[location].buffer)
            fail(GL_INVALID_OPERATION, describe(binary.interface, location), " is enabled, but has no buffer");
    });
}

void requireMatchingTypes(const ContextState& gl, const ProgramBinary& binary) {
    forEachBit(binary.attributesRead, [&](int location) {
        const bool isEnabled = (gl.vertices.array->enabled >> location & 1) != 0;
        const GLenum given =
            isEnabled ? gl.vertices.array->attributes[location].base : gl.vertices.genericValues[location].base;
        const GLenum wanted = binary.interface.attributeSlots[location].base;
        if (given != wanted)
            fail(GL_INVALID_OPERATION, describe(binary.interface, location), " reads ", basicTypeOf(wanted).name,
                 ", but its ", isEnabled ? "array" : "generic value", " gives ", basicTypeOf(given).name);
    });
}

IndexSource indicesAt(const VertexState& state, const BufferStorage* buffer, size_t offset, int indexBytes) {
    IndexSource indices = {buffer, offset, indexBytes, state.restartsPrimitives};
    if (state.restartsAtChosenIndex && !indices.restart) {
        indices.restart = state.restartIndex <= indices.largestIndex();
        indices.restartIndex = state.restartIndex;
    }
    return indices;
}

// A sum outside the range of an index is undefined, and must only be safe.
IndexBounds rebased(IndexBounds indices, GLint baseVertex) {
    const int64_t lowest = int64_t(indices.lowest) + baseVertex, highest = int64_t(indices.highest) + baseVertex;
    if (highest > UINT32_MAX) return {0, UINT32_MAX};
    return {uint32_t(std::max<int64_t>(lowest, 0)), uint32_t(std::max<int64_t>(highest, 0))};
}

// The indices of a range that are in the bound buffer, and their number.
std::pair<IndexSource, uint32_t> bufferedIndices(const ContextState& gl, const DrawRange& range, int indexBytes) {
    const BufferStorage& buffer = *gl.vertices.array->indexBuffer->storage;
    const IndexSource indices = indicesAt(gl.vertices, &buffer, size_t(range.start), indexBytes);
    const size_t bytes = size_t(range.count) * indexBytes;
    const size_t available = buffer.size() - std::min(indices.offset, buffer.size());
    if (bytes <= available) return {indices, range.count};
    if (gl.follows(rule::boundsCheckedDraws))
        fail(GL_INVALID_OPERATION, "the indices need ", indices.offset + bytes,
             " bytes, but the ELEMENT_ARRAY_BUFFER holds ", buffer.size());
    return {indices, available / indexBytes};
}

std::pair<IndexSource, uint32_t> clientIndices(ContextState& gl, const DrawRange& range, int indexBytes,
                                               TransientStorage& transients) {
    if (range.start == 0) return {};
    const auto address = size_t(range.start);
    const BufferStorage* copy =
        storageForClientMemory(gl, {address, address + size_t(range.count) * indexBytes}, transients);
    return {indicesAt(gl.vertices, copy, copy ? 0 : address, indexBytes), uint32_t(range.count)};
}

IndexBounds verticesInOrder(const DrawRange& range) {
    return {uint32_t(range.start), uint32_t(range.start) + uint32_t(range.count) - 1};
}

}  // namespace

ByteRange VertexInput::Stream::bytesRead(IndexBounds vertices, uint32_t instances) const {
    const IndexBounds elements = divisor == 0 ? vertices : IndexBounds{0, (instances - 1) / divisor};
    return {firstElement.begin + size_t(elements.lowest) * stride,
            firstElement.end + size_t(elements.highest) * stride};
}

uint32_t VertexInput::streamFor(const ContextState& gl, int location) {
    const AttributeArray& array = gl.vertices.array->attributes[location];
    const ByteRange element = {size_t(array.offset), size_t(array.offset) + array.elementBytes};
    for (uint32_t i = 0; i < streamCount; ++i) {
        Stream& stream = streams[i];
        const ByteRange both = stream.firstElement.spanning(element);
        if (stream.buffer != array.buffer.get() || stream.stride != array.step || stream.divisor != array.divisor ||
            both.end - both.begin > array.step || element.end < element.begin)
            continue;
        stream.firstElement = both;
        stream.locations |= 1u << location;
        return i;
    }
    streams[streamCount] = {array.buffer.get(), element, array.step, array.divisor, 1u << location};
    return streamCount++;
}

void VertexInput::build(ContextState& gl, const ProgramBinary& binary) {
    invalidate();
    requireVertexArray(gl);
    if (gl.follows(rule::drawsNeedBuffers)) requireBuffers(gl, binary);
    if (gl.follows(rule::matchingAttributeTypes)) requireMatchingTypes(gl, binary);

    const VertexArrayObject& object = *gl.vertices.array;
    streamCount = layout.count = 0;
    layout.recorded = {};
    genericRevision = {};
    forEachBit(binary.attributesRead, [&](int location) {
        const AttributeArray& array = object.attributes[location];
        AttributeFeed& feed = layout.feeds[layout.count++];
        const int row = attributeRow + 4 * location, components = binary.interface.attributeSlots[location].components;
        if ((object.enabled >> location & 1) != 0 && (array.buffer || array.isInClientMemory)) {
            const uint32_t one = array.format.integer ? 1 : std::bit_cast<uint32_t>(1.0f);
            feed = {row, array.format.size, components,   {0, 0, 0, one}, array.fetch, streamFor(gl, location),
                    0,   array.step,        array.divisor};
        } else {
            feed = {row, 0, components, gl.vertices.genericValues[location].bits};
            genericRevision = gl.vertices.genericRevision;
        }
    });
    // Only now is it known where each stream starts.
    for (AttributeFeed& feed : std::span(layout.feeds).first(layout.count))
        if (feed.fetched > 0)
            feed.offset = size_t(object.attributes[(feed.firstRow - attributeRow) / 4].offset) -
                          streams[feed.stream].firstElement.begin;

    const size_t instanced = std::ranges::count_if(std::span(streams).first(streamCount), &Stream::divisor);
    if (gl.follows(rule::perVertexArrayNeeded) && instanced > 0 && instanced == streamCount)
        fail(GL_INVALID_OPERATION, "at least one array that the program reads must have divisor 0");
    layout.hasDivisor = instanced > 0;
    unreadArrays = object.enabled & ~binary.attributesRead;
    signature = binary.attributeSignature;
}

void VertexInput::validate(ContextState& gl, const ProgramBinary& binary, int indexBytes) {
    if (signature != binary.attributeSignature || (genericRevision && genericRevision != gl.vertices.genericRevision))
        build(gl, binary);

    const VertexArrayObject& object = *gl.vertices.array;
    forEachBit(unreadArrays,
               [&](int location) { requireUnmapped(gl, object.attributes[location].buffer.get(), location); });
    for (const Stream& stream : std::span(streams).first(streamCount)) {
        requireUnmapped(gl, stream.buffer, std::countr_zero(stream.locations));
        if (stream.buffer) requireNotBoundForFeedback(gl, *stream.buffer);
    }
    if (indexBytes == 0) return;
    const BufferObject* indexBuffer = object.indexBuffer.get();
    if (!indexBuffer && gl.follows(rule::drawsNeedBuffers))
        fail(GL_INVALID_OPERATION, "no ELEMENT_ARRAY_BUFFER is bound");
    if (indexBuffer && indexBuffer->isMapped()) fail(GL_INVALID_OPERATION, "the ELEMENT_ARRAY_BUFFER is mapped");
}

void VertexInput::requireHolds(const ContextState& gl, const Stream& stream, ByteRange read) const {
    if (read.end <= stream.buffer->size() || !gl.follows(rule::boundsCheckedDraws)) return;
    forEachBit(stream.locations, [&](int location) {
        const AttributeArray& array = gl.vertices.array->attributes[location];
        const size_t needed = read.end - stream.firstElement.end + array.offset + array.elementBytes;
        if (needed > stream.buffer->size())
            fail(GL_INVALID_OPERATION, describe(gl.program->interface(), location), " needs ", needed,
                 " bytes, but its buffer holds ", stream.buffer->size());
    });
}

void VertexInput::requireInRange(ContextState& gl, const DrawRange& range, int indexBytes) const {
    if (!gl.follows(rule::boundsCheckedDraws) || range.isEmpty()) return;
    std::optional<IndexBounds> vertices = verticesInOrder(range);
    if (indexBytes != 0) {
        const auto [indices, count] = bufferedIndices(gl, range, indexBytes);
        vertices = gl.renderer().analyzeIndices(indices, count).bounds;
    }
    if (!vertices) return;
    for (const Stream& stream : std::span(streams).first(streamCount))
        requireHolds(gl, stream, stream.bytesRead(*vertices, range.instances));
}

bool VertexInput::bind(ContextState& gl, const DrawRange& range, int indexBytes, DrawCommand& command,
                       std::span<VertexStream, maxVertexAttribs> bound, TransientStorage& transients) const {
    IndexBounds vertices = verticesInOrder(range);
    command.first = indexBytes == 0 ? vertices.lowest : 0;
    command.count = range.count;
    command.instances = range.instances;
    if (indexBytes != 0) {
        std::tie(command.indices, command.count) = gl.vertices.array->indexBuffer
                                                       ? bufferedIndices(gl, range, indexBytes)
                                                       : clientIndices(gl, range, indexBytes, transients);
        if (command.count == 0) return false;
        command.indexRange = &gl.renderer().analyzeIndices(command.indices, command.count);
        if (!command.indexRange->bounds) return false;
        command.baseVertex = range.baseVertex;
        vertices = rebased(*command.indexRange->bounds, range.baseVertex);
    }

    for (size_t i = 0; i < streamCount; ++i) {
        const Stream& stream = streams[i];
        const ByteRange read = stream.bytesRead(vertices, range.instances);
        if (stream.buffer) {
            requireHolds(gl, stream, read);
            const BufferStorage& storage = *stream.buffer->storage;
            bound[i] = {&storage, int64_t(std::min(stream.firstElement.begin, storage.size())), read};
        } else if (indexBytes != 0 && stream.divisor == 0 && range.baseVertex == 0 &&
                   GatheredVertices::pays(command.count, vertices, stream.stride)) {
            requireClientMemory(gl, read);
            bound[i] = {nullptr, 0, stream.firstElement, stream.stride};
        } else if (const BufferStorage* copy = storageForClientMemory(gl, read, transients)) {
            bound[i] = {copy, int64_t(stream.firstElement.begin - read.begin), {0, read.size()}};
        } else {
            bound[i] = {nullptr, int64_t(stream.firstElement.begin), read};
        }
    }
    command.streams = bound.first(streamCount);
    return true;
}

}  // namespace lanegl::core
