#include "reference/painter.hpp"

#include "reference/shading.hpp"

namespace lanegl::test {
namespace {

struct Sample {
    Color color;
    Interval depth;
    std::optional<int> stencil;  // empty if it is in doubt
};

Verdict compare(GLenum function, Interval incoming, Interval stored) {
    // The enumerants are NEVER plus a bit each for less, equal and greater.
    const unsigned passing = function - Gl::NEVER;
    const unsigned possible = (incoming.low < stored.high ? 1 : 0) |
                              (incoming.low <= stored.high && stored.low <= incoming.high ? 2 : 0) |
                              (incoming.high > stored.low ? 4 : 0);
    return verdict(possible & passing, possible & ~passing);
}

int operate(GLenum operation, int stencil, int reference) {
    switch (operation) {
        case Gl::ZERO: return 0;
        case Gl::REPLACE: return reference;
        case Gl::INCR: return std::min(stencil + 1, 255);
        case Gl::DECR: return std::max(stencil - 1, 0);
        case Gl::INVERT: return 255 - stencil;
        case Gl::INCR_WRAP: return (stencil + 1) % 256;
        case Gl::DECR_WRAP: return (stencil + 255) % 256;
        default: return stencil;
    }
}

std::optional<int> masked(std::optional<int> old, int value, int mask) {
    if (!old) return mask == 255 ? std::optional(value) : std::nullopt;
    return (value & mask) | (*old & ~mask);
}

// Table 4.2.
Interval blendFactor(GLenum factor, int channel, const Color& source, const Color& stored, const Blend& blend) {
    switch (factor) {
        case Gl::ZERO: return 0;
        case Gl::ONE: return 1;
        case Gl::SRC_COLOR: return source[channel];
        case Gl::SRC_ALPHA: return source[3];
        case Gl::DST_COLOR: return stored[channel];
        case Gl::DST_ALPHA: return stored[3];
        case Gl::CONSTANT_COLOR: return Interval(blend.constant[channel]).widened(0.5 / 255);
        case Gl::SRC_ALPHA_SATURATE: return channel == 3 ? 1 : lesser(source[3], 1 - stored[3]);
        default: return 1 - blendFactor(factor - 1, channel, source, stored, blend);
    }
}

// Table 4.1.
Interval blended(int channel, const Color& source, const Color& stored, const Blend& blend) {
    const Blend::Rule& rule = channel == 3 ? blend.alpha : blend.color;
    if (rule.equation == Gl::MIN) return lesser(source[channel], stored[channel]);
    if (rule.equation == Gl::MAX) return greater(source[channel], stored[channel]);
    const Interval a = source[channel] * blendFactor(rule.source, channel, source, stored, blend);
    const Interval b = stored[channel] * blendFactor(rule.destination, channel, source, stored, blend);
    return rule.equation == Gl::FUNC_ADD ? a + b : rule.equation == Gl::FUNC_SUBTRACT ? a - b : b - a;
}

Interval inBytes(Interval value) {
    const Interval scaled = (value.clamped() * 255).widened(0.1);
    return {std::rint(scaled.low), std::rint(scaled.high)};
}

class Painter {
public:
    explicit Painter(const Target& target)
        : target(target), samples(size_t(sceneWidth) * sceneHeight * target.samples, {{0, 0, 0, 1}}) {}

    void operator()(const Clear& clear) {
        forEachPixel({clear.masks.scissor.value_or(Box())}, [&](int column, int row) {
            for (Sample& sample : samplesOf(column, row)) {
                if (const auto& color = clear.color)
                    writeColor(sample, {(*color)[0], (*color)[1], (*color)[2], (*color)[3]}, clear.masks, Verdict::Yes);
                if (clear.depth && clear.masks.depth) sample.depth = *clear.depth;
                if (clear.stencil) sample.stencil = masked(sample.stencil, *clear.stencil, clear.masks.stencil);
            }
        });
    }

    void operator()(const Draw& draw) {
        const size_t count = draw.indices.empty() ? draw.vertices.size() : draw.indices.size();
        std::vector<Vertex> corners;
        for (size_t i = 0; i < count; ++i) {
            corners.push_back(draw.vertices[draw.indices.empty() ? i : draw.indices[i]]);
            if (int(corners.size()) < draw.cornersEach()) continue;
            if (const std::optional<Shape> shape = shapeOf(corners, draw, target))
                for (const bool isFront : {true, false}) drawFace(draw, *shape, isFront);
            corners.clear();
        }
    }

    std::vector<Interval> resolve() {
        std::vector<Interval> bytes;
        forEachPixel({}, [&](int column, int row) {
            for (int channel = 0; channel < 4; ++channel) {
                Interval sum;
                for (const Sample& sample : samplesOf(column, row)) sum = sum + sample.color[channel];
                bytes.push_back(inBytes(sum * (1.0 / target.samples)));
            }
        });
        return bytes;
    }

private:
    std::span<Sample> samplesOf(int column, int row) {
        return {&samples[size_t(row * sceneWidth + column) * target.samples], size_t(target.samples)};
    }

    template <class Visit>
    static void forEachPixel(std::initializer_list<Box> boxes, const Visit& visit) {
        int left = 0, bottom = 0, right = sceneWidth, top = sceneHeight;
        for (const Box& box : boxes) {
            left = std::max(left, box.x), right = std::min(right, box.x + box.width);
            bottom = std::max(bottom, box.y), top = std::min(top, box.y + box.height);
        }
        for (int row = bottom; row < top; ++row)
            for (int column = left; column < right; ++column) visit(column, row);
    }

    void drawFace(const Draw& draw, const Shape& shape, bool isFront) {
        if (shape.isFront == (isFront ? Verdict::No : Verdict::Yes)) return;
        if (draw.mode == Gl::TRIANGLES && draw.culledFace == (isFront ? Gl::FRONT : Gl::BACK)) return;
        const auto pixelOf = [](double place) { return int(std::clamp<double>(place, 0, sceneWidth)); };
        const int left = pixelOf(shape.columns.low), bottom = pixelOf(shape.rows.low);
        const Box bounds = {left, bottom, pixelOf(shape.columns.high) + 1 - left,
                            pixelOf(shape.rows.high) + 1 - bottom};
        forEachPixel({bounds, draw.viewport, draw.masks.scissor.value_or(Box())},
                     [&](int column, int row) { drawPixel(draw, shape, isFront, column, row); });
    }

    void drawPixel(const Draw& draw, const Shape& shape, bool isFront, int column, int row) {
        constexpr int eighths[4][2] = {{3, 1}, {7, 3}, {1, 5}, {5, 7}};
        std::optional<Fragment> fragment;
        for (int i = 0; i < target.samples; ++i) {
            const double x = column + (target.samples == 1 ? 0.5 : eighths[i][0] / 8.0);
            const double y = row + (target.samples == 1 ? 0.5 : eighths[i][1] / 8.0);
            Verdict arrives = shape.covers(x, y);
            if (arrives == Verdict::No) continue;
            if (!fragment) fragment = shade(draw.material, shape, column, row, isFront, target.samples);
            arrives = std::min({arrives, fragment->isKept, shape.isFront == Verdict::Maybe ? Verdict::Maybe : arrives});
            if (arrives == Verdict::No) continue;
            const Interval depth =
                fragment->depth.value_or(shape.depth.around(x, y, shape.blurAt(x, y)) + shape.depthOffset);
            drawSample(samplesOf(column, row)[i], draw, isFront, arrives, fragment->color,
                       depth.clamped().widened(depthStep(target) + 2e-6));
        }
    }

    void drawSample(Sample& sample, const Draw& draw, bool isFront, Verdict arrives, const Color& color,
                    Interval depth) {
        const bool testsDepth = draw.depthFunction && target.hasDepth();
        const Verdict depthPasses = testsDepth ? compare(*draw.depthFunction, depth, sample.depth) : Verdict::Yes;
        const Verdict stencilPasses = draw.stencil && target.hasStencil()
                                          ? testStencil(sample, draw, isFront, arrives, depthPasses)
                                          : Verdict::Yes;
        const Verdict isWritten = std::min({arrives, depthPasses, stencilPasses});
        if (isWritten == Verdict::No) return;
        if (testsDepth && draw.masks.depth)
            sample.depth = isWritten == Verdict::Yes ? depth : either(depth, sample.depth);
        if (!draw.blend) return writeColor(sample, color, draw.masks, isWritten);

        // Blending may work at the precision of the buffer.
        Color source, result;
        for (int i = 0; i < 4; ++i) source[i] = color[i].widened(0.5 / 255).clamped();
        for (int i = 0; i < 4; ++i) result[i] = blended(i, source, sample.color, *draw.blend);
        writeColor(sample, result, draw.masks, isWritten);
    }

    // Updates the stored value too, which stays known if every possible outcome agrees on it.
    static Verdict testStencil(Sample& sample, const Draw& draw, bool isFront, Verdict arrives, Verdict depthPasses) {
        const auto& [front, back, reference, valueMask] = *draw.stencil;
        const StencilSide& side = isFront ? front : back;
        if (!sample.stencil) return compare(side.function, reference & valueMask, Interval(0, valueMask));

        const int old = *sample.stencil;
        const auto after = [&](int outcome) {
            return masked(old, operate(side.operations[outcome], old, draw.stencil->reference), draw.masks.stencil);
        };
        const Verdict passes = compare(side.function, reference & valueMask, old & valueMask);
        sample.stencil = after(passes == Verdict::No ? 0 : depthPasses == Verdict::No ? 1 : 2);
        if ((passes == Verdict::Yes && depthPasses == Verdict::Maybe && sample.stencil != after(1)) ||
            (arrives == Verdict::Maybe && sample.stencil != old))
            sample.stencil.reset();
        return passes;
    }

    void writeColor(Sample& sample, const Color& color, const Masks& masks, Verdict isWritten) const {
        for (int i = 0; i < (target.color == Gl::RGB8 ? 3 : 4); ++i) {
            if (!masks.color[i]) continue;
            const Interval bytes = inBytes(color[i]), value = {bytes.low / 255, bytes.high / 255};
            sample.color[i] = isWritten == Verdict::Yes ? value : either(value, sample.color[i]);
        }
    }

    Target target;
    std::vector<Sample> samples;
};

}  // namespace

std::vector<Interval> paint(const Scene& scene) {
    Painter painter(scene.target);
    for (const auto& step : scene.steps) std::visit(painter, step);
    return painter.resolve();
}

}  // namespace lanegl::test
