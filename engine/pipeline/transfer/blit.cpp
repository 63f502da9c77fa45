#include "pipeline/transfer/blit.hpp"

#include <bit>
#include <cstring>
#include <vector>

#include "kernels/texel/texel.hpp"
#include "pipeline/transfer/rows.hpp"
#include "platform/float_mode.hpp"

namespace lanegl::transfer {
namespace {

// The destination pixels that are written along one axis, and where in the source their centres fall.
struct Axis {
    int first = 0;
    std::vector<double> sources;
    double scale = 0;

    int count() const { return int(sources.size()); }
    bool isUnscaled() const { return scale == 1 || scale == -1; }
};

struct Span {
    int from, to;
};

Axis mapAxis(Span source, int sourceSize, Span destination, Span bounds) {
    const double sourceLength = double(source.to) - source.from;
    const double destinationLength = double(destination.to) - destination.from;
    if (sourceLength == 0 || destinationLength == 0) return {};

    Axis axis{.scale = sourceLength / destinationLength};
    const int begin = std::max(std::min(destination.from, destination.to), bounds.from);
    const int end = std::min(std::max(destination.from, destination.to), bounds.to);
    if (begin < end) axis.sources.reserve(end - begin);
    for (int pixel = begin; pixel < end; ++pixel) {
        // Dividing last keeps a centre that falls on the edge of a texel exactly there.
        const double position = source.from + (pixel + 0.5 - destination.from) * sourceLength / destinationLength;
        if (position < 0 || position >= sourceSize) continue;
        if (axis.sources.empty()) axis.first = pixel;
        axis.sources.push_back(position);
    }
    return axis;
}

template <int texelBytes>
void pickTexels(const std::byte* row, std::span<const int> columns, std::byte* to) {
    for (size_t i = 0; i < columns.size(); ++i)
        std::memcpy(to + i * texelBytes, row + columns[i] * texelBytes, texelBytes);
}

// By the base-2 logarithm of a texel's size.
constexpr std::array texelPickers = {pickTexels<1>, pickTexels<2>, pickTexels<4>, pickTexels<8>, pickTexels<16>};

// A slice of an image, as a blit sees it.
template <class Byte>
Rows<Byte> blittedRows(Attachment attachment, int x, int y, bool convertsSrgb) {
    const Rows<Byte> rows = rowsOf<Byte>(*attachment.image, {x, y, attachment.slice});
    return {convertsSrgb ? rows.format : withoutSrgb(rows.format), rows.first, rows.rowBytes, rows.sliceBytes};
}

// The tasks that it makes keep it alive.
class Blitter : public std::enable_shared_from_this<Blitter> {
public:
    Blitter(Isa isa, const BlitSide& from, const BlitSide& to, bool convertsSrgb)
        : isa(isa),
          bounds(from.bounds),
          x(mapAxis({from.corners.x0, from.corners.x1}, bounds.right, {to.corners.x0, to.corners.x1},
                    {to.bounds.left, to.bounds.right})),
          y(mapAxis({from.corners.y0, from.corners.y1}, bounds.top, {to.corners.y0, to.corners.y1},
                    {to.bounds.bottom, to.bounds.top})),
          source(blittedRows<const std::byte>(from.attachment, 0, 0, convertsSrgb)),
          destination(blittedRows<std::byte>(to.attachment, x.first, y.first, convertsSrgb)) {}

    bool isEmpty() const { return x.count() == 0 || y.count() == 0; }
    bool isUnscaled() const { return x.isUnscaled() && y.isUnscaled(); }

    Tasks copyNearest(const Renderer& renderer, Aspects aspects) const {
        const TexelFormat& format = source.format;
        const Conversion conversion{.from = format, .to = destination.format, .convertsSrgb = true, .aspects = aspects};
        if (x.scale == 1 && y.isUnscaled()) {
            SourceRows from = source.startingAt({int(x.sources[0]), int(y.sources[0])});
            from.rowBytes *= ptrdiff_t(y.scale);
            return converting(renderer, conversion, from, destination, {x.count(), y.count()}).tasks();
        }

        const auto convertRows = kernels<TexelKernels>(isa).convertRows;
        const auto write = [=](const std::byte* from, std::byte* to, size_t count) {
            convertRows(conversion, {from, to, count});
        };

        const auto pick = texelPickers[std::countr_zero(unsigned(format.bytes))];
        const std::vector<int> columns(x.sources.begin(), x.sources.end());
        return forEachDestinationRow([=, this, &format](int row) {
            const int sourceRow = int(y.sources[row]);
            if (x.scale == 1) return write(source.at({columns[0], sourceRow}), destination.at({0, row}), x.count());

            alignas(Row) std::byte picked[4096];
            const int step = int(sizeof picked) / format.bytes;
            for (int first = 0; first < x.count(); first += step) {
                const int count = std::min(step, x.count() - first);
                pick(source.at({0, sourceRow}), std::span(columns).subspan(first, count), picked);
                write(picked, destination.at({first, row}), count);
            }
        });
    }

    // The sampling kernels do the filtering, as they would for a shader.
    Tasks copyLinear() const {
        const Sampler sampler = linearSampler();
        const TexelFormat& format = destination.format;
        const TexelKernels& texels = kernels<TexelKernels>(isa);
        const auto pack = texels.codec(format).pack;
        std::vector<float> columns(roundUp(x.count(), batchLanes));
        for (int column = 0; column < x.count(); ++column) columns[column] = float(x.sources[column] / bounds.right);

        return forEachDestinationRow([=, this, &format, &texels](int row) {
            Row arguments[sampleRowCount], colors[4], words[4];
            const float t = float(y.sources[row] / bounds.top);
            std::ranges::fill(arguments[sampleCoordinateRow + 1].lanes, std::bit_cast<uint32_t>(t));
            for (int first = 0; first < x.count(); first += batchLanes) {
                const int count = std::min(batchLanes, x.count() - first);
                std::memcpy(&arguments[sampleCoordinateRow], &columns[first], sizeof(Row));
                sampler.sample(sampler, {.lod = LodSource::Zero}, arguments, colors, roundUp(count, maxLanes));
                pack(format, colors, words, count);
                texels.writeWords(format.bytes, words, destination.at({first, row}), count);
            }
        });
    }

private:
    template <class Body>
    Tasks forEachDestinationRow(Body body) const {
        const size_t rowBytes = size_t(x.count()) * std::max(source.format.bytes, destination.format.bytes);
        return inRows(y.count(), 1, rowBytes,
                      [self = shared_from_this(), body = std::move(body)](int row, int) { body(row); })
            .tasks();
    }

    Sampler linearSampler() const {
        Sampler sampler;
        sampler.levelCount = 1;
        sampler.levels[0] = {bounds.right,  bounds.top, 1, int32_t(source.rowBytes), size_t(source.sliceBytes),
                             {source.first}};
        sampler.format = &source.format;
        sampler.state.minFilter = sampler.state.magFilter = GL_LINEAR;
        sampler.state.wrap.fill(GL_CLAMP_TO_EDGE);
        kernels<SampleKernels>(isa).prepare(sampler);
        return sampler;
    }

    Isa isa;
    Rect bounds;
    Axis x, y;
    SourceRows source;
    DestinationRows destination;
};

// The pixels of a side that are inside its bounds, and those up to `margin` away.
Rect areaOf(const BlitSide& side, int margin = 0) {
    const auto [x0, y0, x1, y1] = side.corners;
    const Rect inside =
        side.bounds.intersection({std::min(x0, x1), std::min(y0, y1), std::max(x0, x1), std::max(y0, y1)});
    if (inside.isEmpty()) return {};
    return side.bounds.intersection(
        {inside.left - margin, inside.bottom - margin, inside.right + margin, inside.top + margin});
}

BlitSide sampleOf(BlitSide side, int sample) {
    if (side.attachment.image->shape.samples > 1) side.attachment.slice += sample;
    return side;
}

// For a side's texels, at the same places.
std::shared_ptr<Image> standIn(Renderer& renderer, const BlitSide& side, const TexelFormat& format, int samples) {
    const ImageShape shape{side.bounds.right, side.bounds.top, 1, samples};
    return std::make_shared<Image>(format, shape, renderer.budget());
}

std::shared_ptr<Image> copyOf(Renderer& renderer, const BlitSide& side, const TexelFormat& format, Rect area) {
    const auto [image, slice] = side.attachment;
    std::shared_ptr<Image> copied = standIn(renderer, side, format, image->shape.samples);
    const Size size{area.width(), area.height(), image->shape.samples};
    copy(renderer, *image, {area.left, area.bottom, slice}, *copied, {area.left, area.bottom}, size);
    return copied;
}

// Tiles average the samples, as they finish if they can. They take the first layer, and keep its place and format.
void resolveColors(Renderer& renderer, const BlitSide& from, const BlitSide& to, BlitMode mode) {
    Image& samples = *from.attachment.image;
    const TexelFormat& format = mode.convertsSrgb ? samples.format : withoutSrgb(samples.format);
    const Rect area = areaOf(from);
    if (&format != &samples.format || samples.shape.depth > 1) {
        const std::shared_ptr<Image> copied = copyOf(renderer, from, format, area);
        return resolveColors(renderer, {{copied.get()}, from.corners, from.bounds}, to, mode);
    }
    if (&format == &to.attachment.image->format && from.corners == to.corners) {
        if (const Rect written = area.intersection(to.bounds); !written.isEmpty())
            renderer.resolve(samples, to.attachment, written);
        return;
    }
    const std::shared_ptr<Image> resolved = standIn(renderer, from, format, 1);
    renderer.resolve(samples, {resolved.get()}, area);
    blit(renderer, {{resolved.get()}, from.corners, from.bounds}, to, mode);
}

void blitSlice(Renderer& renderer, const BlitSide& from, const BlitSide& to, BlitMode mode) {
    const FloatMode floatMode;
    const auto blitter = std::make_shared<const Blitter>(renderer.isa(), from, to, mode.convertsSrgb);
    if (blitter->isEmpty()) return;
    renderer.transfer(*from.attachment.image, *to.attachment.image,
                      mode.filter == GL_LINEAR && !blitter->isUnscaled()
                          ? blitter->copyLinear()
                          : blitter->copyNearest(renderer, mode.aspects));
}

}  // namespace

void blit(Renderer& renderer, const BlitSide& from, const BlitSide& to, BlitMode mode) {
    const Image& source = *from.attachment.image;
    const Rect read = areaOf(from, 1);  // a filter reaches the texels around
    if (read.isEmpty()) return;
    if (from.attachment == to.attachment && !read.intersection(areaOf(to)).isEmpty()) {
        const std::shared_ptr<Image> copied = copyOf(renderer, from, source.format, read);
        return blit(renderer, {{copied.get()}, from.corners, from.bounds}, to, mode);
    }
    // Depth, stencil and integers resolve to their first sample, which is a plain copy.
    const int samples = to.attachment.image->shape.samples;
    if (source.shape.samples > samples && source.format.isColor() && !source.format.isInteger())
        return resolveColors(renderer, from, to, mode);
    for (int sample = 0; sample < samples; ++sample)
        blitSlice(renderer, sampleOf(from, sample), sampleOf(to, sample), mode);
}

}  // namespace lanegl::transfer
