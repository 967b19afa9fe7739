#include "core/io/bigwig.h"

#include "core/io/byte_reader.h"
#include "core/io/wig.h"

#include <libdeflate.h>

#include <cmath>
#include <memory>

namespace gw {
namespace {

class BigWigReader {
public:
    BigWigReader(std::string_view bytes, ReadContext& context)
        : m_file(bytes, bigWigMagic, context), m_context(context), m_budget(bytes.size()) {}

    Annotation read() {
        ByteReader header = m_file.at(8);
        const auto names = header.number<std::uint64_t>();
        header.bytes(8);
        const auto index = header.number<std::uint64_t>();
        constexpr std::uint32_t largestBlock = 64 << 20;
        const auto blockSize = m_file.at(52).number<std::uint32_t>();
        m_file.require(blockSize <= largestBlock);
        m_block.resize(blockSize);

        const auto keySize = m_file.at(names + 8).number<std::uint32_t>();
        walk(names + 32, keySize, 0, [&](std::string_view key, ByteReader& item) {
            const auto id = item.number<std::uint32_t>();
            m_sequences[id] = {key.substr(0, key.find('\0')), item.number<std::uint32_t>()};
        });
        walk(index + 48, 16, 0, [&](std::string_view, ByteReader& item) {
            ByteReader block = m_file.at(item.number<std::uint64_t>());
            readBlock(block.bytes(item.number<std::uint64_t>()));
        });
        return std::move(m_annotation);
    }

private:
    /// Parts of a sound file do not overlap, so this bounds the work on one that loops.
    void spend(std::size_t bytes) {
        m_file.require(bytes <= m_budget);
        m_budget -= bytes;
    }

    /// The tree of names and the tree of blocks have nodes of the same shape.
    template <class Visit>
    void walk(std::uint64_t offset, std::size_t keySize, int depth, Visit visit) {
        m_file.require(depth < 32);
        ByteReader node = m_file.at(offset);
        const bool isLeaf = node.bytes(2).front() != 0;
        for (auto count = node.number<std::uint16_t>(); count > 0; --count) {
            spend(keySize + 8);
            const std::string_view key = node.bytes(keySize);
            if (isLeaf)
                visit(key, node);
            else
                walk(node.number<std::uint64_t>(), keySize, depth + 1, visit);
        }
    }

    void readBlock(std::string_view bytes) {
        spend(bytes.size());
        if (std::size_t size = 0; !m_block.empty()) {
            m_file.require(libdeflate_zlib_decompress(m_inflater.get(), bytes.data(), bytes.size(), m_block.data(),
                                                      m_block.size(), &size) == LIBDEFLATE_SUCCESS);
            bytes = {m_block.data(), size};
        }
        ByteReader in = m_file.over(bytes);
        const auto position = [&] { return Position{in.number<std::uint32_t>()}; };
        const auto declared = m_sequences.find(in.number<std::uint32_t>());
        in.require(declared != m_sequences.end());
        const auto sequence = m_context.sequence(declared->second.first, 0);
        if (!sequence)
            return;
        m_context.requireLength(*sequence, declared->second.second, 0);

        const Position first = position();
        position();
        const Position step = position(), span = position();
        enum : char { BedGraph = 1, VariableStep, FixedStep };
        const char layout = in.bytes(2).front();
        in.require(layout >= BedGraph && layout <= FixedStep);
        for (Position index = 0, count = in.number<std::uint16_t>(); index < count; ++index) {
            const Position start = layout == FixedStep ? first + index * step : position();
            const Position end = layout == BedGraph ? position() : start + span;
            if (const auto value = in.number<float>(); std::isfinite(value))
                addSignal(m_annotation, {*sequence, {start, end}}, value, m_context, 0);
        }
    }

    ByteReader m_file;
    ReadContext& m_context;
    std::size_t m_budget;
    std::map<std::uint32_t, std::pair<std::string_view, Position>> m_sequences;
    std::string m_block;
    std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> m_inflater{
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
    Annotation m_annotation;
};

} // namespace

Annotation readBigWig(std::string_view bytes, ReadContext& context) {
    return BigWigReader(bytes, context).read();
}

} // namespace gw
