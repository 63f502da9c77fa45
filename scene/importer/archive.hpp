// ZIP files in memory, through minizip.
#pragma once

#include <minizip/unzip.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/shared_bytes.hpp"

namespace lanegl::scene::importer {

class Archive {
public:
    explicit Archive(std::string_view contents);
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    ~Archive() { unzClose(zip); }

    // A name may have letters of either case, percent escapes, backslashes, "." and "..", and a slash before it.
    std::optional<SharedBytes> find(std::string_view name);
    // The same, but it throws if there is none.
    SharedBytes read(std::string_view name);
    // The first name that ends so, in either case.
    std::optional<std::string> nameEndingIn(std::string_view end) const;

private:
    std::string file;
    unzFile zip;
    std::map<std::string, unz64_file_pos> entries;
    uint64_t unpacked = 0;  // bytes, so far
};

struct ArchiveEntry {
    const char* name;
    std::string_view contents;
};

// With no compression.
std::string makeArchive(std::span<const ArchiveEntry> entries);

}  // namespace lanegl::scene::importer
