// The format is Greg Ward's, from "Real Pixels" (Graphics Gems II) and Radiance's "File Formats".
#include "render/radiance.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <locale>
#include <span>
#include <sstream>

#include "model/error.hpp"
#include "render/panorama_builder.hpp"

namespace lanegl::scene {
namespace {

constexpr int maxSide = 32767;  // the longest row that can be run-length encoded

using Rgbe = std::array<uint8_t, 4>;  // three fractions and their shared exponent

class Cursor {
public:
    explicit Cursor(std::string_view file) : rest(file) {}

    bool skip(std::string_view prefix) {
        if (!rest.starts_with(prefix)) return false;
        rest.remove_prefix(prefix.size());
        return true;
    }
    uint8_t byte() { return uint8_t(take(1)[0]); }
    std::string_view line() {
        std::string_view text = take(rest.find('\n'));
        take(1);
        if (text.ends_with('\r')) text.remove_suffix(1);
        return text;
    }

private:
    std::string_view take(size_t count) {
        if (count > rest.size()) throw Error("the file is cut short");
        const std::string_view taken = rest.substr(0, count);
        rest.remove_prefix(count);
        return taken;
    }

    std::string_view rest;
};

struct Header {
    int width = 0;
    int height = 0;
    bool isTopFirst = true;
    double exposure = 1;  // what the pixels have been multiplied by
};

std::istringstream wordsOf(std::string_view text) {
    std::istringstream words{std::string(text)};
    words.imbue(std::locale::classic());
    return words;
}

Header readHeader(Cursor& cursor) {
    if (!cursor.skip("#?")) throw Error("not a Radiance picture (.hdr)");
    cursor.line();
    Header header;
    for (std::string_view line = cursor.line(); !line.empty(); line = cursor.line()) {
        if (line.starts_with("FORMAT=") && line.find("32-bit_rle_rgbe") == line.npos)
            throw Error("{} is not supported, only 32-bit_rle_rgbe", printable(line));
        if (!line.starts_with("EXPOSURE=")) continue;
        double factor = 0;
        wordsOf(line.substr(line.find('=') + 1)) >> factor;
        header.exposure *= factor;
    }
    if (!(header.exposure > 0)) throw Error("EXPOSURE must be a number above 0");

    std::string rows;
    std::string columns;
    wordsOf(cursor.line()) >> rows >> header.height >> columns >> header.width;
    header.isTopFirst = rows == "-Y";
    if ((rows != "-Y" && rows != "+Y") || columns != "+X" || std::min(header.width, header.height) < 1 ||
        std::max(header.width, header.height) > maxSide)
        throw Error("the size must read \"-Y HEIGHT +X WIDTH\", with sides of 1 to {}", maxSide);
    return header;
}

void checkRun(size_t length, size_t room) {
    if (length == 0 || length > room) throw Error("a run of pixels does not fit in its row");
}

void readChannel(Cursor& cursor, std::span<Rgbe> row, int channel) {
    while (!row.empty()) {
        const uint8_t code = cursor.byte();
        const bool repeats = code > 128;
        const size_t length = repeats ? code - 128 : code;
        checkRun(length, row.size());
        const uint8_t repeated = repeats ? cursor.byte() : 0;
        for (Rgbe& pixel : row.first(length)) pixel[channel] = repeats ? repeated : cursor.byte();
        row = row.subspan(length);
    }
}

// Whole pixels. One whose fractions are all 1 is a digit, lowest first, of how often the last pixel repeats.
void readPixels(Cursor& cursor, std::span<Rgbe> row) {
    size_t digit = 1;
    for (size_t x = 0; x < row.size();) {
        const Rgbe pixel{cursor.byte(), cursor.byte(), cursor.byte(), cursor.byte()};
        if (x == 0 || pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
            row[x++] = pixel;
            digit = 1;
            continue;
        }
        const size_t length = pixel[3] * digit;
        checkRun(std::max(length, digit), row.size() - x);
        std::ranges::fill(row.subspan(x, length), row[x - 1]);
        x += length;
        digit *= 256;
    }
}

void readRow(Cursor& cursor, std::span<Rgbe> row) {
    const char marker[] = {2, 2, char(row.size() >> 8), char(row.size())};
    if (!cursor.skip({marker, sizeof marker})) return readPixels(cursor, row);
    for (int channel = 0; channel < 4; ++channel) readChannel(cursor, row, channel);
}

}  // namespace

Panorama decodeRadiance(std::string_view file) {
    Cursor cursor(file);
    const Header header = readHeader(cursor);
    std::array<float, 256> scales{};
    for (int exponent = 1; exponent < 256; ++exponent)
        scales[exponent] =
            float(std::min(std::ldexp(1 / header.exposure, exponent - 136), double(PanoramaBuilder::brightest) / 256));

    PanoramaBuilder builder({header.width, header.height});
    std::vector<Rgbe> row(header.width);
    std::vector<glm::vec3> light(header.width);
    for (int i = 0; i < header.height; ++i) {
        readRow(cursor, row);
        std::ranges::transform(row, light.begin(), [&](Rgbe pixel) {
            return (glm::vec3(pixel[0], pixel[1], pixel[2]) + 0.5f) * scales[pixel[3]];
        });
        builder.addRow(0, header.isTopFirst ? i : header.height - 1 - i, light);
    }
    return std::move(builder).finish();
}

}  // namespace lanegl::scene
