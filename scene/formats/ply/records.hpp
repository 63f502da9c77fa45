#pragma once

#include <tuple>

#include "formats/ply/table.hpp"

namespace lanegl::scene::ply {

// Reads the data that follows a header, whatever its encoding.
class Records {
public:
    Records(BlockReader& blocks, const Header& header)
        : blocks(blocks), encoding(header.encoding), line(header.firstDataLine) {}

    // Reads the element, which is the file's next, a table at a time. convert(table) runs on several at once, and
    // keep(its result, about how many blocks of the file are left) on each in its turn. An Error of `convert` is given
    // the place of the first record that causes it.
    template <class Convert, class Keep>
    void read(const Element& element, const Convert& convert, const Keep& keep) {
        if (element.properties.empty()) return;
        size_t taken = 0;
        const auto work = [&](const Block& block) {
            try {
                const Table table = readTable(element, block);
                return std::tuple(convert(table), block.blocksLeft, table.surplusLine);
            } catch (const Error&) {
                findFailure(element, block, convert);
                throw;
            }
        };
        pipeline(
            std::min(blocks.blocksLeft(), element.count), [&] { return takeBlock(element, taken); }, work,
            [&](const auto& result) {
                const auto& [part, blocksLeft, surplus] = result;
                keep(part, blocksLeft);
                if (surplusLine == 0) surplusLine = surplus;
            });
    }

    // For a `store` that puts each table's records in places of their own, and so can run in any order.
    void readInPlace(const Element& element, const std::function<void(const Table&)>& store);
    void skip(const Element& element);

    // Reports what the file has beyond what its header declares.
    void finish(std::vector<std::string>& warnings);

private:
    struct Block {
        SharedBytes data;
        size_t first = 0;  // of the element's records
        size_t records = 0;
        size_t line = 0;
        size_t blocksLeft = 0;
    };

    std::optional<Block> takeBlock(const Element& element, size_t& taken);
    Block takeText(size_t most);
    Block takeBinary(const Element& element, size_t most);
    Table readTable(const Element& element, const Block& block) const;
    // Reads the block again, a record at a time, and throws the first Error with its place.
    void findFailure(const Element& element, const Block& block, const std::function<void(const Table&)>& check) const;
    bool hasMore();

    BlockReader& blocks;
    Encoding encoding;
    size_t line;             // on which `blocks` is
    size_t surplusLine = 0;  // the first that has more numbers than are declared, if any
};

}  // namespace lanegl::scene::ply
