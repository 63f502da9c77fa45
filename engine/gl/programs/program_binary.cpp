#include "gl/programs/program_binary.hpp"

#include <algorithm>
#include <atomic>
#include <charconv>

#include "pipeline/record/feedback_records.hpp"

namespace lanegl::core {
namespace {

uint64_t newLink() {
    static std::atomic<uint64_t> last = 0;
    return ++last;
}

}  // namespace

std::optional<ElementName> splitSubscript(std::string_view name) {
    const size_t bracket = name.rfind('[');
    if (bracket == std::string_view::npos || !name.ends_with(']')) return {};
    const char* const end = &name.back();
    int element = -1;
    if (std::from_chars(&name[bracket + 1], end, element).ptr != end || element < 0) return {};
    return ElementName{name.substr(0, bracket), element};
}

std::string_view withoutZeroSubscript(std::string_view name) {
    return name.ends_with("[0]") ? name.substr(0, name.size() - 3) : name;
}

ProgramBinary::ProgramBinary(std::shared_ptr<const Executable> code)
    : executable(std::move(code)),
      interface(executable->interface()),
      link(newLink()),
      uniformWords(interface.uniformWords),
      blockBindings(interface.uniformBlocks.size()),
      reservation(interface.uniformWords * (sizeof(uint32_t) + 2 * sizeof(UniformSlot)) +
                  interface.uniforms.size() * 128) {
    std::ranges::copy(interface.initialUniforms, uniformWords.begin());
    for (size_t i = 0; i < interface.uniforms.size(); ++i) addUniform(int(i));
    for (int location = 0; location < maxVertexAttribs; ++location) {
        const Slot& slot = interface.attributeSlots[location];
        if (slot.components == 0) continue;
        attributesRead |= 1u << location;
        const int kind = slot.base == GL_FLOAT ? 0 : slot.base == GL_INT ? 1 : 2;
        static_assert(4 * maxVertexAttribs <= 64);
        attributeSignature |= uint64_t(4 * kind + slot.components) << 4 * location;
    }
    for (const std::vector<int>& record : feedbackRecords(interface))
        feedbackStrides.push_back(sizeof(uint32_t) * record.size());
}

void ProgramBinary::addUniform(int index) {
    const ActiveUniform& uniform = interface.uniforms[index];
    uniformsByName.emplace(uniform.name, index);
    if (uniform.isArray) uniformsByName.emplace(withoutZeroSubscript(uniform.name), index);

    const bool hasLocation = uniform.block < 0 && !uniform.name.starts_with("gl_");
    firstLocations.push_back(hasLocation ? int(slots.size()) : -1);
    if (!hasLocation) return;
    const BasicType& type = basicTypeOf(uniform.type);
    for (int element = 0; element < uniform.arraySize; ++element) {
        slots.push_back({&type, &uniform, uniform.word + element * type.words(), uniform.arraySize - element});
        if (type.isSampler()) samplers.push_back(slots.back());
    }
}

std::optional<int> ProgramBinary::findUniform(std::string_view name) const {
    const auto found = uniformsByName.find(name);
    return found != uniformsByName.end() ? std::optional(found->second) : std::nullopt;
}

int ProgramBinary::findLocation(std::string_view name) const {
    if (const std::optional<int> index = findUniform(name)) return firstLocations[*index];
    const std::optional<ElementName> split = splitSubscript(name);
    const std::optional<int> index = split ? findUniform(split->array) : std::nullopt;
    if (!index || firstLocations[*index] < 0) return -1;
    const ActiveUniform& uniform = interface.uniforms[*index];
    const bool isElement = uniform.isArray && uniform.name != split->array && split->element < uniform.arraySize;
    return isElement ? firstLocations[*index] + split->element : -1;
}

std::optional<int> ProgramBinary::conflictingUnit() const {
    if (samplers.size() < 2) return {};
    std::array<GLenum, maxTextureUnits> types{};
    for (const UniformSlot& sampler : samplers) {
        const uint32_t unit = uniformWords[sampler.word];
        if (types[unit] != GL_NONE && types[unit] != sampler.type->glType) return unit;
        types[unit] = sampler.type->glType;
    }
    return {};
}

}  // namespace lanegl::core
