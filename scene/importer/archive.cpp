#include "importer/archive.hpp"

#include <minizip/zip.h>

#include <climits>
#include <cstdio>
#include <filesystem>

#include "formats/strings.hpp"
#include "formats/text.hpp"
#include "formats/unpacking.hpp"

namespace lanegl::scene::importer {
namespace {

// With these, what minizip takes for a file's name is a FILE that is open already.
zlib_filefunc64_def streamFunctions() {
    zlib_filefunc64_def functions;
    fill_fopen64_filefunc(&functions);
    functions.zopen64_file = [](void*, const void* stream, int) { return const_cast<void*>(stream); };
    return functions;
}

std::string keyOf(std::string_view name) {
    std::string key = inLowerCase(decodePercents(name));
    std::ranges::replace(key, '\\', '/');
    return std::filesystem::path(key).relative_path().lexically_normal();
}

unzFile openZip(std::string_view file) {
    zlib_filefunc64_def functions = streamFunctions();
    if (unzFile zip = unzOpen2_64(fmemopen(const_cast<char*>(file.data()), file.size(), "r"), &functions)) return zip;
    throw Error("{}", file.starts_with("PK") ? "the ZIP file is damaged or cut short" : "it is not a ZIP file");
}

// On 64-bit systems, minizip 1.1 misses the ZIP64 field that holds an entry's sizes and offset, which some slicers
// always write. This copies them to their usual places in the central directory (APPNOTE 4.3.12 and 4.5.3).
std::string withoutZip64(std::string_view file) {
    std::string copy(file);
    unzFile zip = openZip(file);
    for (int status = unzGoToFirstFile(zip); status == UNZ_OK; status = unzGoToNextFile(zip)) {
        uint8_t extra[1024]{};
        unzGetCurrentFileInfo64(zip, nullptr, nullptr, 0, extra, sizeof extra, nullptr, 0);
        const auto halfAt = [&](size_t place) { return extra[place] | extra[place + 1] << 8; };
        constexpr size_t longestField = 28;
        size_t field = 0;
        while (field + longestField <= sizeof extra && halfAt(field) != 1) field += 4 + halfAt(field + 2);
        if (field + longestField > sizeof extra) continue;
        const char* value = reinterpret_cast<const char*>(&extra[field + 4]);
        for (const size_t member : {24, 20, 42}) {
            const size_t place = unzGetOffset64(zip) + member;
            if (file.substr(place, 4) != "\xFF\xFF\xFF\xFF") continue;
            if (std::string_view(value + 4, 4) == std::string_view("\0\0\0\0", 4)) copy.replace(place, 4, value, 4);
            value += 8;
        }
    }
    unzClose(zip);
    return copy;
}

}  // namespace

Archive::Archive(std::string_view contents) : file(withoutZip64(contents)), zip(openZip(file)) {
    for (int status = unzGoToFirstFile(zip); status == UNZ_OK; status = unzGoToNextFile(zip)) {
        char name[PATH_MAX]{};
        unzGetCurrentFileInfo64(zip, nullptr, name, sizeof name - 1, nullptr, 0, nullptr, 0);
        if (!std::string_view(name).starts_with("__MACOSX/")) unzGetFilePos64(zip, &entries[keyOf(name)]);
    }
}

std::optional<SharedBytes> Archive::find(std::string_view name) {
    const auto entry = entries.find(keyOf(name));
    if (entry == entries.end()) return std::nullopt;
    unz_file_info64 info{};
    unzGoToFilePos64(zip, &entry->second);
    unzGetCurrentFileInfo64(zip, &info, nullptr, 0, nullptr, 0, nullptr, 0);
    // minizip reads at most INT_MAX bytes at once.
    const uint64_t limit = std::min<uint64_t>(unpackingLimit(file.size()), INT_MAX);
    if (info.uncompressed_size > limit - unpacked) throw Error("the ZIP file unpacks to more than {} bytes", limit);
    unpacked += info.uncompressed_size;
    std::vector<std::byte> contents(info.uncompressed_size);
    if (unzOpenCurrentFile(zip) != UNZ_OK ||
        unzReadCurrentFile(zip, contents.data(), unsigned(contents.size())) != std::ssize(contents) ||
        unzCloseCurrentFile(zip) != UNZ_OK)
        throw Error("{} is damaged or encrypted in the ZIP file", inQuotes(name));
    return SharedBytes(std::move(contents));
}

SharedBytes Archive::read(std::string_view name) {
    if (std::optional<SharedBytes> contents = find(name)) return *contents;
    throw Error("the ZIP file has no {}", inQuotes(name));
}

std::optional<std::string> Archive::nameEndingIn(std::string_view end) const {
    const std::string wanted = inLowerCase(std::string(end));
    for (const auto& entry : entries)
        if (("/" + entry.first).ends_with(wanted)) return entry.first;
    return std::nullopt;
}

std::string makeArchive(std::span<const ArchiveEntry> entries) {
    constexpr size_t headerRoom = 512;  // readers pass over what is left of it
    size_t size = 0;
    for (const ArchiveEntry& entry : entries) size += entry.contents.size() + headerRoom;
    std::string file(size, '\0');
    zlib_filefunc64_def functions = streamFunctions();
    zipFile zip = zipOpen2_64(fmemopen(file.data(), size, "r+"), APPEND_STATUS_CREATE, nullptr, &functions);
    for (const auto& [name, contents] : entries) {
        zipOpenNewFileInZip(zip, name, nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0);
        zipWriteInFileInZip(zip, contents.data(), unsigned(contents.size()));
    }
    if (zipClose(zip, nullptr) != ZIP_OK) throw Error("cannot repack the ZIP file");
    return file;
}

}  // namespace lanegl::scene::importer
