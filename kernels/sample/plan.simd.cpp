// Works out once, for a texture and a sampler state, what its lookups need: tables of the levels, and the kernels.
#include <algorithm>
#include <bit>

#include "kernels/sample/stages.hpp"

namespace lanegl::simd::inline LANEGL_KERNEL_ISA {
namespace {

void planLevels(const Sampler& sampler, SamplerPlan& plan) {
    plan.texelShift = std::countr_zero(unsigned(sampler.format->bytes));
    for (int index = 0; index < int(plan.width.size()); ++index) {
        const TextureLevel& level = sampler.levels[std::min(index, sampler.levelCount - 1)];
        const auto address = reinterpret_cast<uintptr_t>(level.faces[0]);
        plan.width[index] = level.width;
        plan.height[index] = level.height;
        plan.depth[index] = level.depth;
        plan.rowTexels[index] = level.rowBytes >> plan.texelShift;
        plan.sliceTexels[index] = int32_t(level.sliceBytes >> plan.texelShift);
        plan.addressLow[index] = int32_t(address);
        plan.addressHigh[index] = int32_t(address >> 32);
        std::ranges::copy(level.faces, &plan.cubeFaces[8 * size_t(index)]);
    }
}

void planFiltering(const Sampler& sampler, SamplerPlan& plan) {
    const SamplerState& state = sampler.state;
    const auto minifiesBy = [&](auto... filters) { return ((state.minFilter == GLenum(filters)) || ...); };
    const bool isMipmapped = !minifiesBy(GL_NEAREST, GL_LINEAR) && sampler.levelCount > 1;
    plan.lastLevel = isMipmapped ? float(sampler.levelCount - 1) : 0;
    plan.filtersBetweenLevels = isMipmapped && minifiesBy(GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR);
    plan.minifiesLinearly = minifiesBy(GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR);
    plan.magnifiesLinearly = state.magFilter == GL_LINEAR;
    plan.isAnisotropic = state.maxAnisotropy > 1 && isMipmapped && plan.minifiesLinearly;
    plan.needsLod = isMipmapped || plan.minifiesLinearly != plan.magnifiesLinearly;
    plan.wrap = state.wrap;
    if (plan.width[0] == 1) plan.wrap[0] = GL_CLAMP_TO_EDGE;  // which reads the same, and has no seam
    constexpr size_t staysInCache = 1 << 20;
    const size_t baseBytes = size_t(plan.width[0]) * plan.height[0] << plan.texelShift;
    plan.prefetches = baseBytes > staysInCache && plan.height[0] > 1 &&
                      (sampler.target == GL_TEXTURE_2D || sampler.target == GL_TEXTURE_2D_ARRAY);
}

// A format that is stored alike, but takes its fourth channel for padding; or else the same one.
const TexelFormat* withoutAlpha(const TexelFormat* format) {
    TexelFormat wanted = *format;
    wanted.color[3] = {};
    for (const TexelFormat& other : texelFormats())
        if (other.isPadded() && other.isStoredLike(wanted)) return &other;
    return format;
}

Filter chooseLinearFilter(const TexelFormat& format, bool readsOneRow) {
    if (format.kind == ChannelKind::Float) return chooseFloatFilter(format, readsOneRow);
    const Filter inIntegers = chooseByteFilter(format);
    return inIntegers ? inIntegers : chooseNormalizedFilter(format);
}

// One texel is the same everywhere, unless it repeats, and so is weighed with itself in sums that round.
bool isConstant(const Sampler& sampler) {
    const SamplerPlan& plan = sampler.plan;
    const bool isOneTexel = plan.width[0] == 1 && plan.height[0] == 1 && sampler.target == GL_TEXTURE_2D;
    return isOneTexel && !plan.hasBorder && plan.resultRows == 4 &&
           (!filtersLinearly(plan) || plan.wrap[1] != GL_REPEAT || chooseByteFilter(*sampler.format));
}

Stages chooseStages(const Sampler& sampler, bool compares) {
    const SamplerPlan& plan = sampler.plan;
    const bool isLinear = filtersLinearly(plan);
    const ComparisonKernels comparison = compares ? chooseComparison(*sampler.format) : ComparisonKernels{};
    Stages stages = {.locate = chooseLocator(sampler, true),
                     .locateMagnified = chooseLocator(sampler, false),
                     .compare = comparison.nearest,
                     .isIndexable = uint64_t(plan.sliceTexels[0]) * plan.depth[0] <= UINT32_MAX,
                     .storesValues = sampler.format->color[0].bits == 32 && sampler.format->base == GL_RGBA,
                     .isConstant = isConstant(sampler)};
    for (const bool needsAlpha : {false, true}) {
        const TexelFormat& format = *(needsAlpha ? sampler.format : withoutAlpha(sampler.format));
        stages.filter[needsAlpha] = !isLinear  ? chooseNearestFilter(needsAlpha)
                                    : compares ? comparison.linear
                                               : chooseLinearFilter(format, readsOneRow(sampler));
        stages.unpack[needsAlpha] = kernelsBuiltFor<TexelKernels, isa>().codec(format).unpack;
    }
    if (!isLinear && stages.isIndexable && sampler.target != GL_TEXTURE_CUBE_MAP)
        stages.sampleBaseNearest = chooseBaseNearest(sampler);
    return stages;
}

void prepare(Sampler& sampler) {
    SamplerPlan& plan = sampler.plan;
    const bool compares = sampler.state.compareMode != GL_NONE && sampler.format && sampler.format->depth.bits;
    plan.resultRows = compares ? 1 : 4;
    sampler.sample = chooseSampleFunction(sampler);
    if (sampler.levelCount == 0) return;
    planLevels(sampler, plan);
    planFiltering(sampler, plan);
    planBorder(sampler, plan);
    if (compares) plan.comparison = Comparison::of(sampler.state.compareFunction);
    new (plan.stages.data()) Stages(chooseStages(sampler, compares));
}

}  // namespace
}  // namespace lanegl::simd::inline LANEGL_KERNEL_ISA

template <>
const lanegl::SampleKernels& lanegl::kernelsBuiltFor<lanegl::SampleKernels, lanegl::simd::isa>() {
    static constexpr SampleKernels table = {simd::prepare};
    return table;
}
