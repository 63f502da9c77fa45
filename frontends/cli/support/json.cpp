#include "cli/support/json.hpp"

#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "cli/support/error.hpp"
#include "cli/support/strings.hpp"

namespace lanegl::cli {
namespace dom = simdjson::dom;

struct Json::Place {
    std::optional<dom::element> value;
    std::shared_ptr<const Place> parent;
    std::string step;                         // from the parent: ".key" or "[index]"
    std::shared_ptr<dom::document> document;  // held by the root alone
};

Json::Json(Place place) : place(std::make_shared<const Place>(std::move(place))) {}

Json Json::parse(std::string_view text) {
    text = withoutByteOrderMark(text);
    auto document = std::make_shared<dom::document>();
    dom::parser parser;
    dom::element root;
    if (const auto error = parser.parse_into_document(*document, text.data(), text.size()).get(root))
        throw Error("not valid JSON ({})", simdjson::error_message(error));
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

Json Json::operator[](std::string_view key) const {
    Place member{.parent = place, .step = "." + printable(key)};
    dom::element found;
    if (*this && as<dom::object>("an object").at_key(key).get(found) == simdjson::SUCCESS) member.value = found;
    return Json(std::move(member));
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
    std::vector<std::pair<std::string_view, Json>> result;
    if (!*this) return result;
    for (const auto [key, value] : as<dom::object>("an object"))
        result.emplace_back(key, Json({.value = value, .parent = place, .step = "." + printable(key)}));
    return result;
}

std::vector<Json> Json::items() const {
    std::vector<Json> result;
    if (!*this) return result;
    for (const dom::element value : as<dom::array>("an array"))
        result.push_back(Json({.value = value, .parent = place, .step = fmt::format("[{}]", result.size())}));
    return result;
}

bool Json::boolean(bool fallback) const { return *this ? as<bool>("true or false") : fallback; }

std::string_view Json::text() const { return as<std::string_view>("a string"); }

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
    std::vector<Json> values = items();
    if (values.size() != count) fail(fmt::format("must have {} numbers, not {}", count, values.size()));
    return values;
}

void Json::numbers(std::span<float> out) const {
    if (*this) std::ranges::transform(exactly(out.size()), out.begin(), [](const Json& item) { return item.single(); });
}

void Json::numbers(std::span<double> out) const {
    if (*this) std::ranges::transform(exactly(out.size()), out.begin(), [](const Json& item) { return item.number(); });
}

std::string Json::path() const {
    std::string result;
    for (const Place* at = place.get(); at; at = at->parent.get()) result.insert(0, at->step);
    if (result.starts_with('.')) result.erase(0, 1);
    return result.empty() ? "the document" : result;
}

void Json::fail(std::string_view complaint) const { throw Error("{} {}", path(), complaint); }

}  // namespace lanegl::cli
