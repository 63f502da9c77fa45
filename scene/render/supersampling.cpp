#include "render/supersampling.hpp"

#include <bit>
#include <cstring>

#include "render/rows.hpp"

namespace lanegl::scene {

image::Bitmap averageDown(const image::Bitmap& drawn, int factor) {
    using Sums = std::array<uint16_t, 4>;
    image::Bitmap result({drawn.size().width / factor, drawn.size().height / factor});
    const int count = factor * factor, half = count / 2;
    forEachRow({drawn.size().width * factor, result.size().height}, [&](int y) {
        std::vector<uint16_t> columns(drawn.row(0).size());
        for (int line = y * factor; line < (y + 1) * factor; ++line)
            std::ranges::transform(columns, drawn.row(line), columns.begin(), std::plus());
        const std::span<uint8_t> out = result.row(y);
        for (size_t at = 0; at < out.size(); at += 4) {
            uint64_t sums = 0;  // of all four channels, so that one addition serves them
            for (size_t column = at * factor; column < (at + 4) * factor; column += 4) {
                uint64_t word = 0;
                std::memcpy(&word, &columns[column], sizeof word);
                sums += word;
            }
            std::ranges::transform(std::bit_cast<Sums>(sums), &out[at],
                                   [&](uint16_t sum) { return uint8_t(float(sum + half) / float(count)); });
        }
    });
    return result;
}

}  // namespace lanegl::scene
