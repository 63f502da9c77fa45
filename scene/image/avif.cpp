#include <algorithm>
#include <lanegl/system.hpp>

#include "image/alpha.hpp"
#include "image/avif_library.hpp"
#include "image/codec.hpp"
#include "image/orientation.hpp"
#include "image/scratch.hpp"

namespace lanegl::scene::image {
namespace {

constexpr const char* format = "AVIF";

// The first box has a length, a type, the main brand, a version and the other brands, in words of four bytes.
bool hasAvifBrand(File file) {
    if (file.size() < 8 || asText(file).substr(4, 4) != "ftyp") return false;
    const std::string_view box = asText(file).substr(0, readBigEndian(file.first(4)));
    for (size_t place = 8; place < box.size(); place += 4)
        if (const std::string_view brand = box.substr(place, 4); brand == "avif" || brand == "avis") return true;
    return false;
}

class Decoder {
public:
    explicit Decoder(File file) {
        if (!decoder) throw std::bad_alloc();
        // The packages carry no other codec.
        decoder->codecChoice = AVIF_CODEC_CHOICE_DAV1D;
        // More would be dav1d's own, beyond LaneGL's count, and they gain little on a picture of one tile.
        decoder->maxThreads = 1;
        // Older encoders leave out boxes that no pixel depends on.
        decoder->strictFlags = AVIF_STRICT_DISABLED;
        decoder->ignoreExif = decoder->ignoreXMP = AVIF_TRUE;
        decoder->imageDimensionLimit = 0;
        check(library.avifDecoderSetIOMemory(decoder.get(), firstByte(file), file.size()));
        check(library.avifDecoderParse(decoder.get()));
    }

    // It has no pixels until readFirstFrame.
    const avifImage& image() const { return *decoder->image; }
    Size storedSize() const { return {int(image().width), int(image().height)}; }

    void readFirstFrame() {
        // The AV1 frame states its own size, and libavif would decode any and scale it to the one that was measured.
        constexpr size_t slack = 4, leastLimit = 1 << 20;
        const Size measured = storedSize();
        decoder->imageSizeLimit = std::clamp<size_t>(slack * measured.pixels(), leastLimit, decoder->imageSizeLimit);
        check(library.avifDecoderNextImage(decoder.get()));
        if (storedSize() != measured) refuse(format, "the frame has another size than the header says");
    }

    // Each band has a margin, so that its chroma is interpolated as in the whole picture.
    void convert(const Rows& band, int top) const {
        constexpr int margin = 2;
        const int first = std::max(top - margin, 0);
        const int count = std::min(top + band.size.height + margin, storedSize().height) - first;
        const avifCropRect rectangle{0, uint32_t(first), image().width, uint32_t(count)};
        avifImage view{};
        check(library.avifImageSetViewRect(&view, &image(), &rectangle));

        const Scratch scratch(count * band.stride);
        avifRGBImage rgb{};
        library.avifRGBImageSetDefaults(&rgb, &view);
        rgb.depth = 8;
        rgb.chromaUpsampling = AVIF_CHROMA_UPSAMPLING_BILINEAR;
        // libyuv's division by alpha rounds differently on each kind of processor.
        rgb.alphaPremultiplied = view.alphaPlane && view.alphaPremultiplied;
        rgb.pixels = scratch.bytes.data();
        rgb.rowBytes = band.stride;
        check(library.avifImageYUVToRGB(&view, &rgb));
        if (rgb.alphaPremultiplied) unpremultiply(scratch.bytes);
        std::copy_n(&scratch.bytes[(top - first) * band.stride], band.size.height * band.stride, band.first);
    }

private:
    void check(avifResult result) const {
        if (result == AVIF_RESULT_OK) return;
        if (result == AVIF_RESULT_OUT_OF_MEMORY) throw std::bad_alloc();
        if (result == AVIF_RESULT_TRUNCATED_DATA) refuseCutShort(format);
        if (result == AVIF_RESULT_REFORMAT_FAILED) refuse(format, "its matrix coefficients are not supported");
        if (result == AVIF_RESULT_NO_CODEC_AVAILABLE) refuse(format, "this system's libavif lacks dav1d");
        const std::string detail = decoder->diag.error;
        // libavif's limit on pixels is maxSide squared. Only the text tells of it.
        if (result == AVIF_RESULT_BMFF_PARSE_FAILED && detail.find("too large") != std::string::npos)
            throw LimitError("the image is too large: a side must have 1 to " + std::to_string(maxSide) + " pixels");
        refuse(format, "the image is damaged, or of a kind that is not read (" +
                           (detail.empty() ? library.avifResultToString(result) : detail) + ")");
    }

    const AvifLibrary& library = AvifLibrary::get();
    std::unique_ptr<avifDecoder, void (*)(avifDecoder*)> decoder{library.avifDecoderCreate(),
                                                                 library.avifDecoderDestroy};
};

// ISO/IEC 23008-12, 6.5.10 and 6.5.12: quarter turns anticlockwise, and then a mirror.
Orientation orientationOf(const avifImage& image) {
    using enum Orientation;
    constexpr Orientation turned[] = {TopLeft, LeftBottom, BottomRight, RightTop};
    constexpr Orientation turnedAndFlipped[] = {BottomLeft, LeftTop, TopRight, RightBottom};
    const int turns = image.transformFlags & AVIF_TRANSFORM_IROT ? image.irot.angle : 0;
    if (!(image.transformFlags & AVIF_TRANSFORM_IMIR)) return turned[turns % 4];
    const auto [swapsLeftAndRight] = image.imir;  // libavif 1.0 renamed the member
    return turnedAndFlipped[(turns + 2 * swapsLeftAndRight) % 4];
}

Size measureAvif(File file) {
    const Decoder decoder(file);
    return uprightSize(decoder.storedSize(), orientationOf(decoder.image()));
}

void decodeAvif(File file, Bitmap& bitmap) {
    constexpr int bandHeight = 64;
    Decoder decoder(file);
    decoder.readFirstFrame();
    const Size size = decoder.storedSize();
    if (size != bitmap.size()) bitmap = newBitmap(size);
    const Rows rows = rowsOf(bitmap);
    parallelFor((size.height + bandHeight - 1) / bandHeight, [&](size_t band) {
        const int top = int(band) * bandHeight;
        decoder.convert(rows.part(top, std::min(bandHeight, size.height - top)), top);
    });
    bitmap = upright(std::move(bitmap), orientationOf(decoder.image()));
}

}  // namespace

const Codec avifCodec = {.recognizes = hasAvifBrand, .measure = measureAvif, .decode = decodeAvif};

}  // namespace lanegl::scene::image
