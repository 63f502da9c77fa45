#include "formats/ply/records.hpp"

#include <algorithm>

namespace lanegl::scene::ply {

void Records::readInPlace(const Element& element, const std::function<void(const Table&)>& store) {
    const auto convert = [&](const Table& table) {
        store(table);
        return nullptr;
    };
    read(element, convert, [](std::nullptr_t, size_t) {});
}

void Records::skip(const Element& element) {
    readInPlace(element, [](const Table&) {});
}

void Records::finish(std::vector<std::string>& warnings) {
    const std::string surplus = fmt::format("line {} has more numbers than are declared", surplusLine);
    if (!hasMore()) {
        if (surplusLine != 0) warnings.push_back(surplus + ": they are ignored");
        return;
    }
    // A count that is too low has the lines of one element read as those of the next.
    if (surplusLine != 0) throw Error("{}, and there are more lines too: a count in the header is wrong", surplus);
    warnings.emplace_back("the file has more data than its header declares");
}

bool Records::hasMore() {
    if (encoding == Encoding::Text) return takeText(1).records != 0;
    do {
        const SharedBytes block = blocks.take(blocks.peek().size());
        if (std::ranges::any_of(block.text(), [](unsigned char byte) { return byte > ' '; })) return true;
    } while (blocks.widen());
    return false;
}

std::optional<Records::Block> Records::takeBlock(const Element& element, size_t& taken) {
    if (taken == element.count) return std::nullopt;
    const size_t most = element.count - taken;
    Block block = encoding == Encoding::Text ? takeText(most) : takeBinary(element, most);
    block.first = taken;
    block.blocksLeft = blocks.blocksLeftAfter(block.data);
    // If there is no whole record, the attempt to read one says why.
    block.records = std::max<size_t>(block.records, 1);
    taken += block.records;
    return block;
}

Records::Block Records::takeText(size_t most) {
    Block block;
    do {
        const std::string_view lines = blocks.peekLines();
        TextReader text(lines, line);
        block.records = skipTextRecords(text, most);
        block.line = std::exchange(line, text.lineNumber());
        block.data = blocks.take(lines.size() - text.remainder().size());
    } while (block.records == 0 && blocks.bytesLeft() != 0);
    return block;
}

Records::Block Records::takeBinary(const Element& element, size_t most) {
    do {
        std::string_view rest = blocks.peek();
        if (const size_t records = skipBinaryRecords(rest, encoding, element, most))
            return {.data = blocks.take(blocks.peek().size() - rest.size()), .records = records};
    } while (blocks.widen());
    return {.data = blocks.take(blocks.peek().size())};
}

Table Records::readTable(const Element& element, const Block& block) const {
    std::string_view data = block.data.text();
    TextReader text(data, block.line);
    Table table = encoding == Encoding::Text ? readTextTable(text, element, block.records)
                                             : readBinaryTable(data, encoding, element, block.records);
    table.first = block.first;
    return table;
}

void Records::findFailure(const Element& element, const Block& block,
                          const std::function<void(const Table&)>& check) const {
    const bool isText = encoding == Encoding::Text;
    std::string_view data = block.data.text();
    TextReader text(data, block.line);
    for (size_t index = block.first; index < block.first + block.records; ++index) {
        try {
            Table table = isText ? readTextTable(text, element, 1) : readBinaryTable(data, encoding, element, 1);
            table.first = index;
            check(table);
        } catch (const Error& error) {
            const std::string message =
                fmt::format("{} {} of {}: {}", printable(element.name), index + 1, element.count, error.what());
            if (isText) failAtLine(text.lineNumber(), message);
            throw Error("{}", message);
        }
    }
}

}  // namespace lanegl::scene::ply
