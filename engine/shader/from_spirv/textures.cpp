// Texture lookups and queries. The kernels know only 2D, cube, 3D and 2D array textures, and every other target is
// expressed as one of those.
#include <bit>
#include <cstddef>

#include "shader/from_spirv/expressions.hpp"

namespace lanegl::jit {
namespace {

using enum spv::Op;
using spirv::Instruction;

struct SampleForm {
    spv::Op op;
    LodSource lod;  // unless an optional operand says otherwise
    bool compares, projects;
};

constexpr SampleForm sampleForms[] = {
    {OpImageSampleImplicitLod, LodSource::Quads, false, false},
    {OpImageSampleExplicitLod, LodSource::Explicit, false, false},
    {OpImageSampleDrefImplicitLod, LodSource::Quads, true, false},
    {OpImageSampleDrefExplicitLod, LodSource::Explicit, true, false},
    {OpImageSampleProjImplicitLod, LodSource::Quads, false, true},
    {OpImageSampleProjExplicitLod, LodSource::Explicit, false, true},
    {OpImageSampleProjDrefImplicitLod, LodSource::Quads, true, true},
    {OpImageSampleProjDrefExplicitLod, LodSource::Explicit, true, true},
    {OpImageFetch, LodSource::Fetch, false, false},
};

struct ImageType {
    spv::Dim dimensions;
    bool isArray, isMultisampled;

    int axes() const {
        using enum spv::Dim;
        return dimensions == Dim1D || dimensions == Buffer ? 1 : dimensions == Dim2D || dimensions == Rect ? 2 : 3;
    }
};

ImageType imageTypeOf(const spirv::Module& module, spirv::Id sampler) {
    const Instruction* type = &module.definition(module.typeOf(sampler));
    if (type->op == OpTypeSampledImage) type = &module.definition((*type)[0]);
    return {spv::Dim((*type)[1]), (*type)[3] != 0, (*type)[4] != 0};
}

constexpr int layerAxis = 2, layerRow = sampleCoordinateRow + layerAxis;
// Each sample of each layer is a slice.
constexpr int sampleBits = std::countr_zero(unsigned(maxSamples));

Int sizeAlong(int axis, IrValue unit, Int level) {
    constexpr size_t fields[] = {offsetof(TextureLevel, width), offsetof(TextureLevel, height),
                                 offsetof(TextureLevel, depth)};
    const Int offset = clamped(level, 0, maxLevels - 1) * int(sizeof(TextureLevel) / 4);
    return unit.routine->intern(
        {Op::Load, {offset, unit}, int((offsetof(Sampler, levels) + fields[axis]) / 4), samplerBuffer});
}

void setRows(TextureLookup& lookup, int row, const IrValues& words) {
    std::ranges::copy(words, lookup.arguments.begin() + row);
}

// `operands` is a mask, and then the operands that its bits announce, in their order.
void readOptionalOperands(TextureLookup& lookup, std::span<const uint32_t> operands, Results& results) {
    if (operands.empty()) return;
    const auto has = [&](spv::ImageOperandsMask bit) { return operands[0] & uint32_t(bit); };
    auto next = operands.begin() + 1;
    LodSource& lod = lookup.lookup.lod;
    if (has(spv::ImageOperandsMask::Bias) || has(spv::ImageOperandsMask::Lod)) {
        const IrValues& amount = results[*next++];
        if (lod != LodSource::Fetch && amount[0] == constant(0)) {
            if (lod == LodSource::Explicit) lod = LodSource::Zero;
        } else {
            if (lod == LodSource::Quads) lod = LodSource::BiasedQuads;
            setRows(lookup, sampleLodRow, amount);
        }
    }
    if (has(spv::ImageOperandsMask::Grad)) {
        lod = LodSource::Gradients;
        for (const int row : {sampleGradientXRow, sampleGradientYRow}) setRows(lookup, row, results[*next++]);
    }
    if (has(spv::ImageOperandsMask::ConstOffset))
        std::ranges::transform(results[*next++], lookup.lookup.offset.begin(), &IrValue::word);
    if (has(spv::ImageOperandsMask::Sample)) {
        auto& layer = lookup.arguments[layerRow];
        layer = Int(layer.value_or(constant(0))) << sampleBits | (Int(results[*next][0]) & (maxSamples - 1));
    }
}

// A texture of one axis has one row, which is read in its middle.
void addSecondAxis(TextureLookup& lookup) {
    lookup.arguments[sampleCoordinateRow + 1] = Float(lookup.lookup.lod == LodSource::Fetch ? 0.0f : 0.5f);
    if (lookup.lookup.lod != LodSource::Gradients) return;
    for (const int row : {sampleGradientXRow, sampleGradientYRow}) lookup.arguments[row + 1] = Float(0.0f);
}

// A rectangle's coordinates count texels. The kernels multiply by the size again, and that must not bring a whole
// number back just short of its texel.
void normalizeCoordinates(TextureLookup& lookup, IrValue unit) {
    for (int axis = 0; axis < 2; ++axis) {
        const Float size = toFloat(sizeAlong(axis, unit, 0));
        for (const int row : {sampleCoordinateRow, sampleGradientXRow, sampleGradientYRow}) {
            auto& argument = lookup.arguments[row + axis];
            if (!argument) continue;
            const Float texels = *argument, fraction = texels / size;
            argument = select(fraction * size < texels, fused(abs(fraction), 0x1p-23f, fraction), fraction);
        }
    }
}

TextureLookup describeLookup(const Instruction& instruction, const ImageType& type, IrValue unit, Results& results) {
    const SampleForm& form = *std::ranges::find(sampleForms, instruction.op, &SampleForm::op);
    const IrValues& coordinates = results[instruction[1]];
    const int axes = type.axes();
    const Float divisor = form.projects ? Float(coordinates[axes]) : Float(1.0f);
    const auto project = [&](IrValue word) { return form.projects ? Float(word) / divisor : Float(word); };

    TextureLookup lookup{.lookup = {.lod = form.lod}};
    for (int i = 0; i < axes; ++i) lookup.arguments[sampleCoordinateRow + i] = project(coordinates[i]);
    if (type.isArray) lookup.arguments[layerRow] = coordinates[axes];
    if (form.compares) lookup.arguments[sampleReferenceRow] = project(results[instruction[2]][0]);
    if (form.lod == LodSource::Fetch) lookup.arguments[sampleLodRow] = constant(0);
    readOptionalOperands(lookup, instruction.operands.subspan(form.compares ? 3 : 2), results);
    if (axes == 1) addSecondAxis(lookup);
    if (type.dimensions == spv::Dim::Rect && form.lod != LodSource::Fetch) normalizeCoordinates(lookup, unit);
    return lookup;
}

IrValues textureSize(const ImageType& type, IrValue unit, Int level, int components) {
    IrValues size;
    for (int axis = 0; axis < components - int(type.isArray); ++axis) size.push_back(sizeAlong(axis, unit, level));
    if (!type.isArray) return size;
    const Int slices = sizeAlong(layerAxis, unit, level);
    size.push_back(type.isMultisampled ? slices >> sampleBits : slices);
    return size;
}

}  // namespace

IrValues translateTextureAccess(const Instruction& instruction, Results& results) {
    const int components = results.module.wordCount(instruction.type);
    IrValue unit = results[instruction[0]][0];
    if (unit.isConstant()) return IrValues(components);
    Routine& routine = *unit.routine;
    // GLSL ES promises that all lanes name the same sampler. If they do not, any lane's is safe to use.
    if (unit.uniformity() == Uniformity::Varying)
        unit = routine.append({.op = Op::FirstLane, .operands = {unit}, .uniformity = Uniformity::Scalar});
    const ImageType type = imageTypeOf(results.module, instruction[0]);
    if (instruction.op == OpImageQuerySize) return textureSize(type, unit, 0, components);
    if (instruction.op == OpImageQuerySizeLod) return textureSize(type, unit, results[instruction[1]][0], components);

    const TextureLookup lookup = describeLookup(instruction, type, unit, results);
    Node node{
        .op = Op::Sample, .operands = {unit}, .immediate = routine.addLookup(lookup), .uniformity = Uniformity::Scalar};
    for (const auto& argument : lookup.arguments)
        node.uniformity = std::max(node.uniformity, argument.value_or(IrValue()).uniformity());
    const IrValue sample = routine.intern(node);
    IrValues texel;
    for (int component = 0; component < components; ++component)
        texel.push_back(routine.intern({Op::Part, {sample}, component}));
    return texel;
}

}  // namespace lanegl::jit
