#include "formats/json.hpp"

#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "formats/json_fault.hpp"
#include "formats/strings.hpp"
#include "model/error.hpp"

namespace lanegl::scene {
namespace dom = simdjson::dom;

namespace {

// Parts of a document refer to each other, so a reader may walk through a large one again and again.
struct Document {
    void walk(size_t steps) {
        if (steps > stepsLeft) throw Error("the document refers to its largest parts too many times");
        stepsLeft -= steps;
    }

    dom::document tree;
    size_t stepsLeft = 0;  // a step is an item, or as many keys or letters as take as long
};

constexpr size_t keysPerStep = 16;
constexpr size_t lettersPerStep = 16;

}  // namespace

struct Json::Place {
    std::optional<dom::element> value;
    std::shared_ptr<const Place> parent;
    std::string step;  // from the parent: ".key" or "[index]"
    std::shared_ptr<Document> document;
};

Json::Json(Place place) : place(std::make_shared<const Place>(std::move(place))) {}

Json Json::parse(std::string_view text) {
    text = withoutByteOrderMark(text);
    auto document = std::make_shared<Document>();
    document->stepsLeft = (1 << 21) + 4 * text.size();
    dom::parser parser;
    dom::element root;
    const auto error = parser.parse_into_document(document->tree, text.data(), text.size()).get(root);
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error) {
        const std::optional<JsonFault> fault = findJsonFault(text);
        if (fault) throw Error("line {}: not valid JSON: {}", fault->line, fault->cause);
        throw Error("not valid JSON: {}", simdjson::error_message(error));
    }
    return Json({.value = root, .document = std::move(document)});
}

template <class T>
T Json::as(std::string_view kind) const {
    if (!*this) fail("is missing");
    T result;
    if (place->value->get(result) != simdjson::SUCCESS) fail(fmt::format("must be {}", kind));
    return result;
}

Json::operator bool() const { return place->value && !place->value->is_null(); }

bool Json::isArray() const { return *this && place->value->is_array(); }

bool Json::isText() const { return *this && place->value->is_string(); }

size_t Json::size() const { return *this ? as<dom::array>("an array").size() : 0; }

Json Json::operator[](std::string_view key) const {
    Place member{.parent = place, .step = "." + printable(key), .document = place->document};
    if (!*this) return Json(std::move(member));
    const auto object = as<dom::object>("an object");
    place->document->walk(object.size() / keysPerStep);
    if (dom::element found; object.at_key(key).get(found) == simdjson::SUCCESS) member.value = found;
    return Json(std::move(member));
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
    std::vector<std::pair<std::string_view, Json>> result;
    if (!*this) return result;
    for (const auto [key, value] : as<dom::object>("an object")) {
        place->document->walk(1 + key.size() / lettersPerStep);
        result.emplace_back(key, Json({value, place, "." + printable(key), place->document}));
    }
    return result;
}

std::vector<Json> Json::items() const {
    std::vector<Json> result;
    if (!*this) return result;
    place->document->walk(size());
    for (const dom::element value : as<dom::array>("an array"))
        result.push_back(Json({value, place, fmt::format("[{}]", result.size()), place->document}));
    return result;
}

bool Json::boolean(bool fallback) const { return *this ? as<bool>("true or false") : fallback; }

std::string_view Json::text() const {
    const auto result = as<std::string_view>("a string");
    place->document->walk(result.size() / lettersPerStep);
    return result;
}

double Json::number() const { return as<double>("a number"); }

float Json::single() const {
    const double value = number();
    if (std::abs(value) > std::numeric_limits<float>::max()) fail("is too large for a 32-bit float");
    return float(value);
}

uint64_t Json::whole() const {
    const double value = as<double>("a whole number");  // 3.0 and 3e0 are whole too
    if (value < 0 || value > 0x1p53 || value != std::floor(value))
        fail(fmt::format("must be a whole number from 0 to 2^53, not {}", value));
    return uint64_t(value);
}

size_t Json::index(size_t count, std::string_view things) const {
    const uint64_t value = whole();
    if (value >= count) fail(fmt::format("is {}, but the number of {} is {}", value, things, count));
    return value;
}

std::vector<Json> Json::exactly(size_t count) const {
    if (size() != count) fail(fmt::format("must have {} numbers, not {}", count, size()));
    return items();
}

void Json::numbers(std::span<float> out) const {
    if (*this) std::ranges::transform(exactly(out.size()), out.begin(), [](const Json& item) { return item.single(); });
}

void Json::numbers(std::span<double> out) const {
    if (*this) std::ranges::transform(exactly(out.size()), out.begin(), [](const Json& item) { return item.number(); });
}

std::vector<std::optional<double>> Json::numbersAt(std::string_view pointer) const {
    std::vector<std::optional<double>> result;
    if (!isArray()) return result;
    place->document->walk(size());
    for (const dom::element item : as<dom::array>("an array")) {
        double number = 0;
        const bool isFound = item.at_pointer(pointer).get(number) == simdjson::SUCCESS;
        result.push_back(isFound ? std::optional(number) : std::nullopt);
    }
    return result;
}

std::string Json::path() const {
    std::string result;
    for (const Place* at = place.get(); at; at = at->parent.get()) result.insert(0, at->step);
    if (result.starts_with('.')) result.erase(0, 1);
    return result.empty() ? "the document" : result;
}

void Json::fail(std::string_view complaint) const { throw Error("{} {}", path(), complaint); }

}  // namespace lanegl::scene
