#include "gl/textures/pixel_memory.hpp"

#include "gl/context/context_state.hpp"
#include "gl/textures/calls.hpp"
#include "kernels/desktop_gl.hpp"

namespace lanegl::core {
namespace {

enum class ModeKind { Count, Alignment, Flag, ColorSpace };

struct StorageMode {
    GLenum name;
    Feature feature;
    PixelStorage ImageState::* side;
    int PixelStorage::* field;
    ModeKind kind = ModeKind::Count;

    int& valueIn(ContextState& gl) const { return gl.images.*side.*field; }
};

constexpr auto pack = &ImageState::pack, unpack = &ImageState::unpack;

constexpr StorageMode storageModes[] = {
    {GL_PACK_ALIGNMENT, Feature::Base, pack, &PixelStorage::alignment, ModeKind::Alignment},
    {GL_PACK_ROW_LENGTH, Feature::Es3, pack, &PixelStorage::rowLength},
    {GL_PACK_SKIP_PIXELS, Feature::Es3, pack, &PixelStorage::skipPixels},
    {GL_PACK_SKIP_ROWS, Feature::Es3, pack, &PixelStorage::skipRows},
    {GL_PACK_IMAGE_HEIGHT, Feature::Desktop, pack, &PixelStorage::imageHeight},
    {GL_PACK_SKIP_IMAGES, Feature::Desktop, pack, &PixelStorage::skipImages},
    {GL_PACK_SWAP_BYTES, Feature::Desktop, pack, &PixelStorage::swapBytes, ModeKind::Flag},
    {GL_PACK_LSB_FIRST, Feature::Desktop, pack, &PixelStorage::lsbFirst, ModeKind::Flag},
    {GL_UNPACK_ALIGNMENT, Feature::Base, unpack, &PixelStorage::alignment, ModeKind::Alignment},
    {GL_UNPACK_ROW_LENGTH, Feature::UnpackSubimage, unpack, &PixelStorage::rowLength},
    {GL_UNPACK_IMAGE_HEIGHT, Feature::Es3, unpack, &PixelStorage::imageHeight},
    {GL_UNPACK_SKIP_PIXELS, Feature::UnpackSubimage, unpack, &PixelStorage::skipPixels},
    {GL_UNPACK_SKIP_ROWS, Feature::UnpackSubimage, unpack, &PixelStorage::skipRows},
    {GL_UNPACK_SKIP_IMAGES, Feature::Es3, unpack, &PixelStorage::skipImages},
    {GL_UNPACK_SWAP_BYTES, Feature::Desktop, unpack, &PixelStorage::swapBytes, ModeKind::Flag},
    {GL_UNPACK_LSB_FIRST, Feature::Desktop, unpack, &PixelStorage::lsbFirst, ModeKind::Flag},
    {Enumerants::UNPACK_FLIP_Y_WEBGL, Feature::WebGlOnly, unpack, &PixelStorage::flipY, ModeKind::Flag},
    {Enumerants::UNPACK_PREMULTIPLY_ALPHA_WEBGL, Feature::WebGlOnly, unpack, &PixelStorage::premultiplyAlpha,
     ModeKind::Flag},
    {Enumerants::UNPACK_COLORSPACE_CONVERSION_WEBGL, Feature::WebGlOnly, unpack, &PixelStorage::colorSpaceConversion,
     ModeKind::ColorSpace},
};

const StorageMode* findStorageMode(const ContextState& gl, GLenum name) {
    const auto* mode = std::ranges::find(storageModes, name, &StorageMode::name);
    return mode != std::end(storageModes) && gl.has(mode->feature) ? mode : nullptr;
}

// Where a box of pixels lies, in bytes from the address or offset that a call is given.
struct Footprint {
    ByteRange bytes;
    ptrdiff_t rowBytes = 0, sliceBytes = 0;
};

void requireNoOverlap(const char* skipName, int skip, const char* sizeName, int size, int length) {
    if (size > length - int64_t(skip)) {
        fail(GL_INVALID_OPERATION, skipName, " + ", sizeName, " is ", int64_t(skip) + size, ", but the stored image's ",
             sizeName, " is ", length);
    }
}

// OpenGL ES 3.0, section 3.7.2, and WebGL 2's "Pixel store parameter constraints".
Footprint footprintOf(const ContextState& gl, const PixelStorage& storage, const ClientLayout& layout, Size size,
                      Dimensions dimensions) {
    const bool hasSlices = dimensions == Dimensions::Three;
    const int rowLength = storage.rowLength > 0 ? storage.rowLength : size.width;
    const int imageHeight = storage.imageHeight > 0 && hasSlices ? storage.imageHeight : size.height;
    if (gl.follows(rule::strictPixelStorage)) {
        requireNoOverlap("SKIP_PIXELS", storage.skipPixels, "width", size.width, rowLength);
        if (hasSlices) requireNoOverlap("SKIP_ROWS", storage.skipRows, "height", size.height, imageHeight);
    }
    if (size.isEmpty()) return {};

    // Three factors of 31 bits and one of 5 cannot overflow this.
    using Wide = __int128_t;
    const Wide pixelBytes = layout.texel.bytes;
    const Wide rowBytes = roundUp(int64_t(rowLength) * layout.texel.bytes, storage.alignment);
    const Wide sliceBytes = hasSlices ? rowBytes * imageHeight : 0;
    const Wide begin = storage.skipImages * sliceBytes + storage.skipRows * rowBytes + storage.skipPixels * pixelBytes;
    const Wide end = begin + (size.depth - 1) * sliceBytes + (size.height - 1) * rowBytes + size.width * pixelBytes;
    if (end > PTRDIFF_MAX) fail(GL_INVALID_OPERATION, "the size and pixel storage modes span more than any memory");
    return {{size_t(begin), size_t(end)}, ptrdiff_t(rowBytes), size.depth > 1 ? ptrdiff_t(sliceBytes) : 0};
}

// The size of the elements whose bytes are reversed, or 0. The one type of 8 bytes is two words.
int swappedBytes(const PixelStorage& storage, const ClientLayout& layout) {
    return storage.swapBytes && layout.typeBytes > 1 ? std::min(layout.typeBytes, 4) : 0;
}

// Where pixels are, once the form of the argument has been checked against what is bound.
template <class Void>
struct Location {
    std::optional<GLintptr> offset;  // into the pixel buffer; or else they are in the program's memory
    Void* address = nullptr;
    std::optional<size_t> capacity;
    ElementType elements = ElementType::Any;
    bool isNull = false;

    Void* holding(size_t bytes) const {
        if (capacity && bytes > *capacity)
            fail(GL_INVALID_OPERATION, "the pixels need ", bytes, " bytes, but the array holds ", *capacity);
        return address;
    }
};

struct PixelBuffer {
    GLenum target;
    const char* name;
    std::shared_ptr<BufferObject> BufferBindings::* binding;

    // For a call that is given memory.
    void requireUnbound(const ContextState& gl) const {
        if (gl.buffers.*binding) fail(GL_INVALID_OPERATION, "a ", name, " is bound, so the call takes an offset");
    }

    template <class Void, class... Others>
    Location<Void> locate(const ContextState& gl, const std::variant<ByteView<Void>, Others...>& argument) const {
        if (const auto* view = std::get_if<ByteView<Void>>(&argument)) {
            requireUnbound(gl);
            return {{}, view->data, view->size, view->elements, view->isNull};
        }
        if (const auto* given = std::get_if<PixelPointer<Void>>(&argument)) {
            if (gl.buffers.*binding) return {reinterpret_cast<GLintptr>(given->pointer)};
            return {{}, given->pointer, given->bytes, ElementType::Any, !given->pointer};
        }
        return {std::get<GLintptr>(argument)};
    }

    // For a call that is given an offset.
    BufferObject& holding(ContextState& gl, GLintptr offset, size_t bytes, int elementBytes) const {
        BufferObject& buffer = accessibleBuffer(gl, target);
        requireNotNegative("offset", offset);
        if (offset % elementBytes != 0)
            fail(GL_INVALID_OPERATION, "offset is ", offset, ", but type needs a multiple of ", elementBytes);
        if (size_t(offset) + bytes > buffer.size()) {
            fail(GL_INVALID_OPERATION, "the pixels need ", bytes, " bytes from offset ", offset, ", but the ", name,
                 " holds ", buffer.size());
        }
        return buffer;
    }
};

constexpr PixelBuffer packBuffer{GL_PIXEL_PACK_BUFFER, "PIXEL_PACK_BUFFER", &BufferBindings::pixelPack};
constexpr PixelBuffer unpackBuffer{GL_PIXEL_UNPACK_BUFFER, "PIXEL_UNPACK_BUFFER", &BufferBindings::pixelUnpack};

// WebGL 2, section 3.7.6.
bool suits(ElementType elements, const ClientLayout& layout) {
    using enum ElementType;
    if (elements == Any) return true;
    switch (layout.type) {
        case GL_BYTE: return elements == Int8;
        case GL_SHORT: return elements == Int16;
        case GL_INT: return elements == Int32;
        case GL_FLOAT: return elements == Float32;
        case GL_HALF_FLOAT:
        case GL_HALF_FLOAT_OES: return elements == Uint16 || elements == Float16;
        default: return elements == (layout.typeBytes == 1 ? Uint8 : layout.typeBytes == 2 ? Uint16 : Uint32);
    }
}

void requireSuitableArray(ElementType elements, const ClientLayout& layout) {
    if (!suits(elements, layout))
        fail(GL_INVALID_OPERATION, "pixels is the wrong class of array for type ", Hex{layout.type});
}

const std::byte* readable(ContextState& gl, const Location<const void>& location, size_t bytes, int elementBytes) {
    if (!location.offset) return static_cast<const std::byte*>(location.holding(bytes));
    return gl.renderer().readable(*unpackBuffer.holding(gl, *location.offset, bytes, elementBytes).storage) +
           *location.offset;
}

}  // namespace

std::optional<transfer::SourceRows> unpackedRows(ContextState& gl, const PixelSource& source,
                                                 const ClientLayout& layout, Size size, Dimensions dimensions) {
    const Location location = unpackBuffer.locate(gl, source);
    if (location.isNull) return std::nullopt;
    requireSuitableArray(location.elements, layout);
    const PixelStorage& storage = gl.images.unpack;
    const bool isPlain = dimensions == Dimensions::Two && !location.offset;
    if (!isPlain && (storage.flipY || storage.premultiplyAlpha)) {
        fail(GL_INVALID_OPERATION,
             "UNPACK_FLIP_Y_WEBGL and UNPACK_PREMULTIPLY_ALPHA_WEBGL must be off for a 3D upload or one from a buffer");
    }
    const Footprint footprint = footprintOf(gl, storage, layout, size, dimensions);
    const std::byte* start = readable(gl, location, footprint.bytes.end, layout.typeBytes);
    const transfer::SourceRows rows{layout.texel, start + footprint.bytes.begin, footprint.rowBytes,
                                    footprint.sliceBytes, swappedBytes(storage, layout)};
    return storage.flipY ? rows.flipped(size.height) : rows;
}

transfer::SourceRows selectedRows(const ContextState& gl, const TexImageSource& source, const TexelFormat& format,
                                  Size size, Dimensions dimensions) {
    unpackBuffer.requireUnbound(gl);
    const PixelStorage& storage = gl.images.unpack;
    const bool hasSlices = dimensions == Dimensions::Three;
    const int64_t imageHeight = !hasSlices ? 0 : storage.imageHeight > 0 ? storage.imageHeight : size.height;
    const int64_t firstRow = storage.skipRows + storage.skipImages * imageHeight;
    if (hasSlices) requireNoOverlap("SKIP_ROWS", 0, "height", size.height, int(imageHeight));
    requireNoOverlap("SKIP_PIXELS", storage.skipPixels, "width", size.width, source.width);
    if (const int64_t end = firstRow + (size.depth - 1) * imageHeight + size.height; end > source.height)
        fail(GL_INVALID_OPERATION, "the upload needs ", end, " rows, but the source has ", source.height);

    const ptrdiff_t rowBytes = ptrdiff_t(source.width) * format.bytes;
    const transfer::SourceRows all{format, static_cast<const std::byte*>(source.pixels.data), rowBytes, 0};
    if (size.isEmpty()) return all;
    const transfer::SourceRows rows = storage.flipY ? all.flipped(source.height) : all;
    return {format, rows.at({storage.skipPixels, int(firstRow)}), rows.rowBytes,
            size.depth > 1 ? rows.rowBytes * imageHeight : 0};
}

std::optional<transfer::DestinationRows> packedRows(ContextState& gl, const PixelDestination& destination,
                                                    const ClientLayout& layout, Size size, Dimensions dimensions) {
    const Location location = packBuffer.locate(gl, destination);
    if (location.isNull) return std::nullopt;
    requireSuitableArray(location.elements, layout);
    const auto [bytes, rowBytes, sliceBytes] = footprintOf(gl, gl.images.pack, layout, size, dimensions);
    std::byte* first = nullptr;
    if (!location.offset) {
        first = static_cast<std::byte*>(location.holding(bytes.end)) + bytes.begin;
    } else {
        const GLintptr offset = *location.offset;
        first = packBuffer.holding(gl, offset, bytes.end, layout.typeBytes).storage->data() + offset + bytes.begin;
    }
    return transfer::DestinationRows{layout.texel, first, rowBytes, sliceBytes, swappedBytes(gl.images.pack, layout)};
}

void download(ContextState& gl, const Image& image, Place place, const transfer::DestinationRows& rows, Size size,
              Packing packing) {
    if (const BufferObject* buffer = gl.buffers.pixelPack.get())
        return transfer::download(gl.renderer(), image, place, rows, size, *buffer->storage, packing);
    transfer::download(gl.renderer(), image, place, rows, size, packing);
}

std::byte* packedBytes(ContextState& gl, const PixelDestination& destination, size_t count) {
    const Location location = packBuffer.locate(gl, destination);
    if (!location.offset) return location.isNull ? nullptr : static_cast<std::byte*>(location.holding(count));
    const auto begin = size_t(*location.offset);
    return gl.renderer().writable(packBuffer.holding(gl, *location.offset, count, 1).storage, {begin, begin + count});
}

const std::byte* unpackedBytes(ContextState& gl, const PixelSource& source, size_t count) {
    const Location location = unpackBuffer.locate(gl, source);
    return location.isNull ? nullptr : readable(gl, location, count, 1);
}

std::optional<Value> pixelStorageParameter(ContextState& gl, GLenum name) {
    const StorageMode* mode = findStorageMode(gl, name);
    if (!mode) return std::nullopt;
    const int value = mode->valueIn(gl);
    return mode->kind == ModeKind::Flag ? Value(value != 0) : Value(value);
}

void pixelStorei(ContextState& gl, GLenum name, GLint value) {
    const StorageMode* mode = findStorageMode(gl, name);
    if (!mode) failEnum("name", name);
    if (mode->kind == ModeKind::Count) requireNotNegative("value", value);
    if (mode->kind == ModeKind::ColorSpace)
        requireOneOf("value", value, Enumerants::NONE, Enumerants::BROWSER_DEFAULT_WEBGL);
    if (mode->kind == ModeKind::Alignment && !isOneOf(value, 1, 2, 4, 8))
        fail(GL_INVALID_VALUE, "value is ", value, ", but an alignment must be 1, 2, 4 or 8");
    mode->valueIn(gl) = value;
}

}  // namespace lanegl::core
