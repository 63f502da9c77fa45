#pragma once

#include "image/image.hpp"
#include "model/error.hpp"
#include "model/model.hpp"

namespace lanegl::scene {

inline Size measure(const ModelImage& source) {
    return source.bitmapSize ? *source.bitmapSize : image::measure(source.file.span());
}

// Returns read(file), which measures or decodes. If the file is damaged, a message is added to `missing`. One that is
// past a limit fails the model.
template <class Read>
auto unlessDamaged(const ModelImage& encoded, std::vector<std::string>& missing, Read read) {
    return concerning(encoded.name, [&]() -> std::optional<decltype(read(encoded.file.span()))> {
        try {
            return read(encoded.file.span());
        } catch (const image::LimitError&) {
            throw;
        } catch (const std::runtime_error& error) {
            warn(missing, fmt::format("{}: {}", printable(encoded.name), error.what()));
            return std::nullopt;
        }
    });
}

}  // namespace lanegl::scene
