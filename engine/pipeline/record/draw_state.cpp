#include "pipeline/record/draw_state.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "platform/float_mode.hpp"

namespace lanegl {
namespace {

// Where the near and far planes go when depth is clamped. Slopes of depth within these stay finite.
constexpr float outOfReach = 0x1p80f;

const TexelFormat* formatAt(const TargetLayout& layout, int image) {
    return image == TargetLayout::absent ? nullptr : &layout.images[image].format();
}

// Two steps of the buffer, since rounding could swallow an offset of one.
float depthResolution(const TexelFormat* format) {
    return !format || format->kind == ChannelKind::Float ? 0 : 2.0f / float(1 << format->depth.bits);
}

// A clip distance that is enabled, but that the shader lacks, cuts nothing.
UserPlanes userPlanes(const RasterState& raster, const ProgramInterface& interface) {
    UserPlanes planes;
    for (int i = 0; i < interface.clipDistances.count; ++i)
        if (raster.clipDistances[i]) planes.rows[planes.count++] = int16_t(interface.clipDistances.firstRow + i);
    planes.clipping = planes.count;
    for (int i = 0; i < interface.cullDistances.count; ++i)
        planes.rows[planes.count++] = int16_t(interface.cullDistances.firstRow + i);
    return planes;
}

// What a triangle is rasterized as, and whether it is then offset.
std::pair<PrimitiveKind, bool> polygonForm(const RasterState& raster) {
    switch (raster.polygonMode) {
        case GL_POINT_NV: return {PrimitiveKind::Point, raster.offsetsPoints};
        case GL_LINE_NV: return {PrimitiveKind::Line, raster.offsetsLines};
        default: return {PrimitiveKind::Triangle, raster.offsetsFill};
    }
}

bool isMultisampling(const RasterState& raster, const TargetLayout& layout) {
    return raster.multisample && layout.samples > 1;
}

void shapeLines(const RasterState& raster, const TargetLayout& layout, SetupState& setup) {
    setup.lineShape = isMultisampling(raster, layout) ? LineShape::Rectangle
                      : raster.smoothsLines           ? LineShape::Smooth
                                                      : LineShape::Aliased;
    const float width = std::clamp<float>(raster.lineWidth, 1, maxLineWidth);
    setup.lineWidth = setup.lineShape == LineShape::Aliased ? std::round(width) : width;
}

SetupState setupState(const RasterState& raster, const ProgramInterface& interface, PrimitiveKind assembled,
                      const TargetLayout& layout) {
    const bool isPolygon = assembled == PrimitiveKind::Triangle;
    const auto [kind, isOffset] = isPolygon ? polygonForm(raster) : std::pair(assembled, false);
    const Box& viewport = raster.viewport;
    const bool isWideLine = assembled == PrimitiveKind::Line && raster.lineWidth > 1;
    const bool passesViewport = raster.clipsBeforeWidening && (kind == PrimitiveKind::Point || isWideLine);
    const Rect visible = passesViewport ? layout.bounds() : viewport.within(layout.bounds());
    const float halfWidth = float(viewport.width) * (0.5f * subpixels),
                halfHeight = float(viewport.height) * (0.5f * subpixels);
    const float depthSpan = raster.depthFar - raster.depthNear;
    const bool frontIsClockwise = isPolygon && (raster.frontFace == GL_CW) != raster.originIsUpperLeft;
    const bool keepsFront = !raster.cull || raster.cullFace == GL_BACK;
    const bool keepsBack = !raster.cull || raster.cullFace == GL_FRONT;
    SetupState setup = {
        .kind = kind,
        .samples = layout.samples,
        .clip = raster.scissorTest ? raster.scissor.within(visible) : visible,
        .scale = {halfWidth, raster.originIsUpperLeft ? -halfHeight : halfHeight,
                  raster.depthIsZeroToOne ? depthSpan : 0.5f * depthSpan},
        .center = {float(viewport.x) * subpixels + halfWidth, float(viewport.y) * subpixels + halfHeight,
                   raster.depthIsZeroToOne ? raster.depthNear : 0.5f * (raster.depthFar + raster.depthNear)},
        .nearPlane = raster.depthClamp         ? -outOfReach
                     : raster.depthIsZeroToOne ? 0
                                               : -1,
        .farPlane = raster.depthClamp ? outOfReach : 1,
        .lowestDepth = raster.depthClamp ? std::min(raster.depthNear, raster.depthFar) : 0,
        .highestDepth = raster.depthClamp ? std::max(raster.depthNear, raster.depthFar) : 1,
        .provokingCorner = raster.firstVertexProvokes ? 0 : 2,
        .frontIsClockwise = frontIsClockwise,
        .keepsClockwise = frontIsClockwise ? keepsFront : keepsBack,
        .keepsCounterclockwise = frontIsClockwise ? keepsBack : keepsFront,
        .polygonOffset = isOffset && layout.depth != TargetLayout::absent,
        .offsetFactor = raster.offsetFactor,
        .offsetUnits = raster.offsetUnits,
        .offsetClamp = raster.offsetClamp,
        .depthResolution = depthResolution(formatAt(layout, layout.depth)),
        .varyings = interface.varyings,
        .isUnfilled = kind != assembled,
        .userPlanes = userPlanes(raster, interface),
        .boundaryEdges = raster.boundaryEdges,
        .samplesAtCenter = !raster.multisample && layout.samples > 1,
        .cullsOffToSide = raster.clipsBeforeWidening,
        .pointSize = raster.programPointSize && interface.writesPointSize ? 0 : raster.pointSize,
        .pointOriginIsLowerLeft = raster.pointOriginIsLowerLeft,
    };
    if (kind == PrimitiveKind::Line) shapeLines(raster, layout, setup);
    setup.vertexBytes = setup.varyingsEnd() + (kind == PrimitiveKind::Point && interface.readsFragCoord ? 16 : 0);
    return setup;
}

StencilRule stencilRule(const StencilFace& face) {
    const int reference = std::clamp(face.reference, 0, 0xff);
    return {Comparison::of(face.function),
            int32_t(reference & face.valueMask),
            int32_t(face.valueMask & 0xff),
            int32_t(face.writeMask & 0xff),
            stencilOperation(face.onStencilFail, reference),
            stencilOperation(face.onDepthFail, reference),
            stencilOperation(face.onPass, reference)};
}

uint32_t enabledSamples(const RasterState& raster) {
    uint32_t enabled = raster.masksSamples ? raster.sampleMask | ~0u << maxSamples : ~0u;
    if (raster.sampleCoverage) {
        const uint32_t chosen = (1u << std::lround(raster.coverageValue * maxSamples)) - 1;
        enabled &= raster.coverageInvert ? ~chosen : chosen;
    }
    return enabled;
}

SampleTests sampleTests(const RenderState& state, bool frontIsClockwise, const TargetLayout& layout) {
    SampleTests tests;
    if (isMultisampling(state.raster, layout)) tests.enabledSamples = enabledSamples(state.raster);
    const DepthStencilState& wanted = state.depthStencil;
    if (const TexelFormat* format = formatAt(layout, layout.depth); format && wanted.depthTest) {
        tests.testsDepth = true;
        tests.writesDepth = wanted.depthWrite;
        tests.depth = Comparison::of(wanted.depthFunction);
        tests.depthScale = depthScaleOf(*format);
        tests.depthShift = format->depth.offset;
    }
    if (layout.stencil != TargetLayout::absent && wanted.stencilTest) {
        tests.testsStencil = true;
        tests.stencil[frontIsClockwise] = stencilRule(wanted.front);
        tests.stencil[!frontIsClockwise] = stencilRule(wanted.back);
    }
    return tests;
}

// What can be rejected before a shader that decides coverage: a sample that fails the depth test now would fail it
// later too, unless the test is NOTEQUAL, and failing has no effect unless there is a stencil test.
SampleTests earlyRejection(SampleTests tests, GLenum depthFunction, const ProgramInterface& interface) {
    tests.testsDepth &= !interface.writesDepth && !tests.testsStencil && depthFunction != GL_NOTEQUAL;
    tests.writesDepth = tests.testsStencil = false;
    return tests;
}

// A logic operation turns blending off even where it has no effect: in a float format, and in sRGB that is encoded.
ColorWrite colorWrite(const RenderState& state, const BlendState& blend, const TexelFormat& format) {
    const bool blends = blend.enabled && !state.logic.enabled && !format.isInteger() &&
                        (blend.color != BlendFunction{} || blend.alpha != BlendFunction{});
    ColorWrite write(changedBits(format, blend.colorMask), blends ? &blend : nullptr);
    write.ignoresSrgb = format.isSrgb && !state.encodesSrgb;
    if (state.logic.enabled && state.logic.operation != LogicState::copy && format.kind != ChannelKind::Float &&
        !(format.isSrgb && state.encodesSrgb))
        write.logicOperation = state.logic.operation;
    return write;
}

}  // namespace

DrawState::DrawState(const RenderState& state, const Executable& program, PrimitiveKind kind,
                     const TargetLayout& layout)
    : source(state), interface(program.interface()), code(program.code()) {
    const FloatMode mode;
    setup = setupState(state.raster, interface, kind, layout);
    tests = testsBeforeShading = sampleTests(state, setup.frontIsClockwise, layout);
    setup.showsFacing = interface.readsFrontFacing || tests.testsStencil;
    const Slot& firstOutput = interface.outputSlots[0];
    const bool usesAlpha = isMultisampling(state.raster, layout) && firstOutput.base == GL_FLOAT;
    alphaToCoverage = usesAlpha && state.raster.alphaToCoverage && firstOutput.components == 4;
    alphaToOne = usesAlpha && state.raster.alphaToOne;

    // Smoothing needs each fragment's line, which deferred pixels may have left behind.
    bool replacesAll = setup.lineShape != LineShape::Smooth, anyBlends = false;
    for (int buffer = 0; buffer < maxDrawBuffers; ++buffer) {
        const TexelFormat* format = formatAt(layout, layout.colors[buffer]);
        if (!format) continue;
        const int location = interface.broadcastsColor ? 0 : buffer;
        const ColorWrite write = colorWrite(state, state.blends[buffer], *format);
        const bool isWritten = interface.outputSlots[location].components > 0 && write.changedBits != TexelWords{};
        const bool blends = write.blend || write.logicOperation;
        anyBlends |= blends;
        replacesAll &= isWritten && write.changedBits == everyBit && !blends;
        if (isWritten) outputs[outputCount++] = {layout.colors[buffer], location, write};
    }

    if (interface.discards || alphaToCoverage || (interface.writesDepth && tests.testsDepth)) {
        order = ShadingOrder::BeforeTests;
        testsBeforeShading = earlyRejection(tests, state.depthStencil.depthFunction, interface);
        gainsByDepthSort = testsBeforeShading.testsDepth && tests.keepsNearest() && !anyBlends;
    } else {
        order = outputCount == 0 ? ShadingOrder::Never
                : replacesAll    ? ShadingOrder::Deferred
                                 : ShadingOrder::AfterTests;
    }
}

}  // namespace lanegl
