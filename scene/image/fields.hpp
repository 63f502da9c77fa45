#pragma once

#include "image/codec.hpp"

namespace lanegl::scene::image {

// Reads little-endian fields in turn. `format` is named if they are cut short.
class Fields {
public:
    Fields(const char* format, File bytes) : format(format), rest(bytes) {}

    File take(size_t length) {
        const File taken = slice(format, rest, 0, length);
        rest = rest.subspan(length);
        return taken;
    }
    size_t number(size_t length) { return readLittleEndian(take(length)); }
    // Up to a zero, which is taken too.
    std::string_view text() {
        const std::string_view taken = asText(take(asText(rest).find('\0')));
        take(1);
        return taken;
    }
    // The part of `whole` that an offset and a length name, each a field of that many bytes.
    File partOf(File whole, size_t length) {
        const size_t offset = number(length);
        return slice(format, whole, offset, number(length));
    }
    size_t left() const { return rest.size(); }

private:
    const char* format;
    File rest;
};

}  // namespace lanegl::scene::image
