#pragma once

#include "core/io/read_context.h"

#include <algorithm>
#include <array>
#include <bit>

namespace gw {

/// Reads the fixed-width numbers of a binary file, in the byte order that its magic number shows.
class ByteReader {
public:
    static bool hasMagic(std::string_view bytes, std::uint32_t magic) {
        auto pattern = std::bit_cast<std::array<char, 4>>(magic);
        const bool same = bytes.starts_with({pattern.data(), 4});
        std::ranges::reverse(pattern);
        return same || bytes.starts_with({pattern.data(), 4});
    }

    ByteReader(std::string_view bytes, std::uint32_t magic, const ReadLog& log) : m_bytes(bytes), m_log(&log) {
        m_swapped = number<std::uint32_t>() != magic;
    }

    /// Another reader, with the same byte order.
    [[nodiscard]] ByteReader over(std::string_view bytes) const {
        ByteReader other = *this;
        other.m_bytes = bytes;
        return other.at(0);
    }
    [[nodiscard]] ByteReader at(std::uint64_t offset) const {
        require(offset <= m_bytes.size());
        ByteReader other = *this;
        other.m_at = offset;
        return other;
    }

    std::string_view bytes(std::uint64_t count) {
        require(count <= m_bytes.size() - m_at);
        m_at += count;
        return m_bytes.substr(m_at - count, count);
    }
    template <class T>
    T number() {
        std::array<char, sizeof(T)> raw{};
        std::ranges::copy(bytes(sizeof(T)), raw.begin());
        if (m_swapped)
            std::ranges::reverse(raw);
        return std::bit_cast<T>(raw);
    }

    void require(bool sound) const {
        if (!sound)
            m_log->fail(0, "the file is truncated or damaged; download or copy it again");
    }

private:
    std::string_view m_bytes;
    const ReadLog* m_log;
    std::size_t m_at = 0;
    bool m_swapped = false;
};

} // namespace gw
