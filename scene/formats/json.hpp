#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lanegl::scene {

// A value in a JSON document, or the place of one that is absent. Asking for what it is not throws an Error that says
// where it is: "meshes[2].primitives[0].mode must be a whole number". So does reading the same parts far more often
// than the document's size can explain.
class Json {
public:
    // Skips a byte-order mark. The Error for a text that is not JSON gives the line.
    static Json parse(std::string_view text);

    // Whether the value is present. A null counts as absent.
    explicit operator bool() const;
    bool isArray() const;
    bool isText() const;
    // Of an array, up to 2^24 - 1.
    size_t size() const;

    // The members and items of an absent value are absent too.
    Json operator[](std::string_view key) const;
    std::vector<std::pair<std::string_view, Json>> members() const;
    std::vector<Json> items() const;

    // Each form with a fallback returns it for an absent value. Text lives as long as any value of its document.
    bool boolean(bool fallback) const;
    std::string_view text() const;
    std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }
    double number() const;
    double number(double fallback) const { return *this ? number() : fallback; }
    float single() const;  // a number that a float can hold
    float single(float fallback) const { return *this ? single() : fallback; }
    uint64_t whole() const;  // from 0 to 2^53
    uint64_t whole(uint64_t fallback) const { return *this ? whole() : fallback; }

    // A whole number that picks one of `count` things, which the message calls `things`.
    size_t index(size_t count, std::string_view things) const;
    // Fills `out` from an array of just that many numbers, or leaves it alone if the value is absent.
    void numbers(std::span<float> out) const;
    void numbers(std::span<double> out) const;
    // For each item of an array, the number that a JSON pointer such as "/max/0" leads to from it, if there is one. It
    // is many times quicker than items(), and refuses nothing.
    std::vector<std::optional<double>> numbersAt(std::string_view pointer) const;

    std::string path() const;
    // Throws an Error of the path followed by `complaint`.
    [[noreturn]] void fail(std::string_view complaint) const;

private:
    struct Place;
    explicit Json(Place place);
    template <class T>
    T as(std::string_view kind) const;
    std::vector<Json> exactly(size_t count) const;

    std::shared_ptr<const Place> place;
};

}  // namespace lanegl::scene
