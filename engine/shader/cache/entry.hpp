// The files of the disk cache. Whatever is wrong with one, it reads as absent, and a write that fails is dropped.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace lanegl::cache {

using Digest = std::array<uint8_t, 32>;

Digest digestOf(std::string_view first, std::string_view second = {});

// Where the environment puts the cache now. Empty if it is off.
std::string chosenFolder();

// Entries are spread over shards by their keys, so that making room for one means listing a small folder.
inline constexpr size_t shardCount = 64, shardBytes = size_t(4) << 20;

// What a question starts with, so that two steps never ask the same one.
enum class Step : uint8_t { Compile, Link, GenerateCode };

// The place for one answer: the one that this build gives to `question`.
class Entry {
public:
    Entry(std::string folder, std::string_view question);

    bool isEnabled() const { return !folder.empty(); }
    const Digest& key() const { return digest; }

    std::optional<std::string> read() const;
    void write(std::string_view answer) const;

private:
    std::string folder;
    Digest digest;
};

// Writes when it is destroyed. So a background job that holds one saves the answer even if it is called off.
class PendingWrite {
public:
    PendingWrite(Entry entry, std::string answer) : entry(std::move(entry)), answer(std::move(answer)) {}
    ~PendingWrite();
    PendingWrite(const PendingWrite&) = delete;
    PendingWrite& operator=(const PendingWrite&) = delete;

private:
    Entry entry;
    std::string answer;
};

}  // namespace lanegl::cache
