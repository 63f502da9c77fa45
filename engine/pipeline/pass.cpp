#include "pipeline/pass.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include "tasks/float_mode.hpp"

namespace lanegl {
namespace {

// Among all share groups, since a surface can move between them.
uint64_t nextPassNumber() {
    static std::atomic<uint64_t> latest = 0;
    return ++latest;
}

}  // namespace

Pass::Pass(const RenderTarget& target, Isa isa, const Memory& memory)
    : arena(memory.data(), memory.size()),
      layout(target, isa),
      draws(&arena),
      number(nextPassNumber()),
      programs(&arena) {
    draws.reserve(mostDraws);
    for (const TargetImage& image : layout.images) keep(*image.attachment.image);
}

bool Pass::keep(const Resource& resource) {
    if (uses(resource)) return false;
    kept.push_back(resource.shared_from_this());
    resource.lastPass = number;
    bytes += sizeof(BoundTexture);  // the largest kind of resource, leaving aside what the memory budget counts
    return true;
}

void Pass::keep(const BufferStorage& buffer, ByteRange read) {
    buffer.pendingReads = keep(buffer) ? read : buffer.pendingReads.spanning(read);
}

void Pass::keep(const std::shared_ptr<const Executable>& program) {
    if (!programs.contains(program.get())) {
        program->code();
        programBytes += program->bytes();
        kept.push_back(program);
        programs.insert(program.get());
    }
    latestProgram = program.get();
}

ShaderBindings Pass::recordBindings(const DrawCommand& command) {
    const ProgramInterface& interface = command.program->interface();
    const MachineCode& code = command.program->code();

    auto* uniforms = allocate<uint32_t>(command.uniforms.size() + code.derivedWords);
    std::ranges::copy(command.uniforms, uniforms);

    auto* blocks = allocate<const std::byte*>(command.uniformBlocks.size());
    for (size_t i = 0; i < command.uniformBlocks.size(); ++i) {
        const auto [buffer, offset] = command.uniformBlocks[i];
        keep(*buffer, {offset, offset + interface.uniformBlocks[i].bytes});
        blocks[i] = buffer->data() + offset;
    }

    auto* samplers = allocate<const Sampler*>(command.textures.size());
    for (size_t unit = 0; unit < command.textures.size(); ++unit) {
        const BoundTexture* texture = command.textures[unit];
        samplers[unit] = texture ? &texture->sampler : nullptr;
        if (texture && keep(*texture))
            for (const auto& image : texture->images) image->lastPass = number;
    }

    const ShaderBindings bindings = {uniforms, blocks, samplers};
    if (code.derivedWords > 0) {
        const FloatMode mode;
        code.deriveUniforms(bindings);
    }
    return bindings;
}

AttributeFeed Pass::recordAttribute(const DrawCommand& command, int location, IndexBounds vertices) {
    const VertexSource& source = command.attributes[location];
    const int firstRow = attributeRow + 4 * location;
    const int components = command.program->interface().attributeSlots[location].components;
    if (!source.buffer) return {firstRow, 0, components, source.constant};

    const IndexBounds elements = source.divisor ? IndexBounds{0, (command.instances - 1) / source.divisor} : vertices;
    const auto startOf = [&](uint32_t element) {
        return size_t(std::max<int64_t>(source.offset + int64_t(element) * source.stride, 0));
    };
    keep(*source.buffer, {startOf(elements.lowest), startOf(elements.highest) + elementBytes(source.format)});

    const int64_t offset = std::min(source.offset, int64_t(source.buffer->size()));
    const uint32_t one = source.format.integer ? 1 : std::bit_cast<uint32_t>(1.0f);
    return {firstRow,
            source.format.size,
            components,
            {0, 0, 0, one},
            kernels<FetchKernels>(layout.isa).select(source.format),
            {source.buffer->data() + offset, size_t(int64_t(source.buffer->size()) - offset), source.stride},
            source.divisor};
}

VertexProgram Pass::recordProgram(const DrawCommand& command, IndexBounds vertices) {
    if (latestProgram != command.program.get()) keep(command.program);

    const ProgramInterface& interface = command.program->interface();
    const auto isRead = [](const Slot& slot) { return slot.components > 0; };
    auto* feeds = allocate<AttributeFeed>(std::ranges::count_if(interface.attributeSlots, isRead));
    size_t count = 0;
    bool dependsOnInstance = interface.readsInstanceId;
    for (int location = 0; location < maxVertexAttribs; ++location)
        if (isRead(interface.attributeSlots[location]))
            dependsOnInstance |=
                std::construct_at(feeds + count++, recordAttribute(command, location, vertices))->divisor > 0;
    return {&interface, &command.program->code(), recordBindings(command), {feeds, count}, dependsOnInstance};
}

const DrawState* Pass::recordState(const DrawCommand& command) {
    if (command.state.raster.discard) return nullptr;
    const PrimitiveKind kind = topologies[command.mode].kind;
    if (!latestState || &latestState->interface != &command.program->interface() || latestState->setup.kind != kind ||
        latestState->source != command.state) {
        latestState = std::construct_at(allocate<DrawState>(1), command.state, *command.program, kind, layout);
    }
    return latestState->setup.clip.isEmpty() ? nullptr : latestState;
}

void Pass::recordResolve(Image& from, Attachment to, Rect area) {
    keep(*to.image);
    resolve = {layout.add({&from}), layout.add(to), area};
}

}  // namespace lanegl
