#include "core/project/codec.h"

#include <libdeflate.h>

#include <cstring>
#include <memory>
#include <tuple>

namespace gw {
namespace {

template <class T, class Record>
concept Is = std::same_as<std::remove_const_t<T>, Record>;

// The stored order of each record's fields. Changing one makes a new format version.
auto fields(Is<Attributes::value_type> auto& a) {
    return std::tie(a.first, a.second);
}
auto fields(Is<Part> auto& p) {
    return std::tie(p.type, p.range, p.attributes);
}
auto fields(Is<Recoding> auto& r) {
    return std::tie(r.codon, r.aminoAcid);
}
auto fields(Is<Transcript> auto& t) {
    return std::tie(t.id, t.name, t.type, t.exons, t.cds, t.phase, t.lacksStart, t.lacksStop, t.geneticCode,
                    t.posterior, t.cdsPosteriors, t.attributes, t.cdsAttributes, t.parts, t.recodings);
}
auto fields(Is<Gene> auto& g) {
    return std::tie(g.id, g.name, g.type, g.source, g.sequence, g.strand, g.span, g.transcripts, g.attributes,
                    g.status);
}
auto fields(Is<GeneChange> auto& c) {
    return std::tie(c.key, c.before, c.after);
}
auto fields(Is<Feature> auto& f) {
    return std::tie(f.range, f.strand, f.name, f.type, f.score, f.blocks, f.attributes);
}
auto fields(Is<Junction> auto& j) {
    return std::tie(j.range, j.strand, j.reads);
}
auto fields(Is<SignalRun> auto& r) {
    return std::tie(r.range, r.value);
}
auto fields(Is<SignalSummary> auto& s) {
    return std::tie(s.range, s.mean, s.minimum, s.maximum, s.covered);
}
auto fields(Is<AlignedRow> auto& r) {
    return std::tie(r.range, r.species, r.letters);
}

template <class T>
concept Whole = std::is_integral_v<T> || std::is_enum_v<T>;

class Writer {
public:
    std::string bytes;

    void put(Whole auto number) {
        const auto value = static_cast<std::int64_t>(number);
        auto rest = static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
        for (; rest >= 0x80; rest >>= 7)
            bytes += static_cast<char>(rest | 0x80);
        bytes += static_cast<char>(rest);
    }
    void put(float value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); }
    void put(const std::string& text) {
        put(text.size());
        bytes += text;
    }
    void put(Interval range) {
        put(range.start - m_previousEnd);
        put(range.length());
        m_previousEnd = range.end;
    }
    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value)
            put(*value);
    }
    template <class T>
    void put(const std::vector<T>& items) {
        put(items.size());
        for (const T& item : items)
            put(item);
    }
    template <class Record>
        requires requires(const Record& record) { fields(record); }
    void put(const Record& record) {
        std::apply([this](const auto&... field) { (put(field), ...); }, fields(record));
    }

private:
    Position m_previousEnd = 0;
};

class Reader {
public:
    Reader(std::string_view bytes, const Connection& connection) : rest(bytes), m_connection(connection) {}

    std::string_view rest;

    template <Whole T>
    void get(T& number) {
        std::uint64_t value = 0;
        for (int shift = 0, more = 1; more; shift += 7) {
            const auto byte = static_cast<std::uint8_t>(take(1).front());
            value |= std::uint64_t{byte & 0x7fU} << (shift & 63);
            more = byte >> 7;
        }
        number = static_cast<T>(static_cast<std::int64_t>(value >> 1 ^ -(value & 1)));
    }
    void get(float& value) { std::memcpy(&value, take(sizeof value).data(), sizeof value); }
    void get(std::string& text) { text = take(count()); }
    void get(Interval& range) {
        std::uint64_t gap = 0, length = 0; // Unsigned, so that sums of nonsense wrap.
        get(gap);
        get(length);
        range = {static_cast<Position>(m_previousEnd + gap), static_cast<Position>(m_previousEnd + gap + length)};
        m_previousEnd = range.end;
    }
    template <class T>
    void get(std::optional<T>& value) {
        bool present = false;
        get(present);
        if (present)
            get(value.emplace());
    }
    template <class T>
    void get(std::vector<T>& items) {
        items.resize(count());
        for (T& item : items)
            get(item);
    }
    template <class Record>
        requires requires(Record& record) { fields(record); }
    void get(Record& record) {
        std::apply([this](auto&... field) { (get(field), ...); }, fields(record));
    }

private:
    std::string_view take(std::size_t size) {
        if (size > rest.size())
            m_connection.failDamaged();
        const std::string_view taken = rest.substr(0, size);
        rest.remove_prefix(size);
        return taken;
    }
    std::size_t count() {
        std::size_t value = 0;
        get(value);
        if (value > rest.size())
            m_connection.failDamaged();
        return value;
    }

    const Connection& m_connection;
    Position m_previousEnd = 0;
};

std::string compressed(std::string_view bytes) {
    thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    Writer out;
    out.put(bytes.size());
    const std::size_t header = out.bytes.size();
    const std::size_t room = libdeflate_deflate_compress_bound(compressor.get(), bytes.size());
    out.bytes.resize(header + room);
    out.bytes.resize(
        header + libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(), &out.bytes[header], room));
    return out.bytes;
}

std::string expanded(std::string_view bytes, const Connection& connection) {
    thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    constexpr std::size_t bestRatio = 1032;
    Reader in(bytes, connection);
    std::size_t size = 0;
    in.get(size);
    std::string plain(std::min(size, bestRatio * bytes.size()), '\0');
    if (libdeflate_deflate_decompress(decompressor.get(), in.rest.data(), in.rest.size(), plain.data(), plain.size(),
                                      nullptr) != LIBDEFLATE_SUCCESS)
        connection.failDamaged();
    return plain;
}

std::string checksum(std::string_view bytes) {
    const std::uint32_t sum = libdeflate_crc32(0, bytes.data(), bytes.size());
    return {reinterpret_cast<const char*>(&sum), sizeof sum};
}

} // namespace

std::string sealed(std::string bytes) {
    bytes += checksum(bytes);
    return bytes;
}

std::string_view unsealed(std::string_view blob, const Connection& connection) {
    const std::string_view bytes = blob.substr(0, blob.size() - sizeof(std::uint32_t));
    if (blob.substr(bytes.size()) != checksum(bytes))
        connection.failDamaged();
    return bytes;
}

template <class T>
std::string encode(const T& value) {
    Writer out;
    out.put(value);
    return sealed(std::same_as<T, Gene> ? std::move(out.bytes) : compressed(out.bytes));
}

template <class T>
T decode(std::string_view blob, const Connection& connection) {
    std::string plain;
    std::string_view bytes = unsealed(blob, connection);
    if (!std::same_as<T, Gene>)
        bytes = plain = expanded(bytes, connection);
    T value;
    Reader(bytes, connection).get(value);
    return value;
}

template std::string encode(const Gene&);
template Gene decode(std::string_view, const Connection&);
template std::string encode(const std::vector<GeneChange>&);
template std::vector<GeneChange> decode(std::string_view, const Connection&);
template std::string encode(const std::vector<std::string>&);
template std::vector<std::string> decode(std::string_view, const Connection&);
template std::string encode(const std::vector<Feature>&);
template std::vector<Feature> decode(std::string_view, const Connection&);
template std::string encode(const std::vector<Junction>&);
template std::vector<Junction> decode(std::string_view, const Connection&);
template std::string encode(const std::vector<SignalRun>&);
template std::vector<SignalRun> decode(std::string_view, const Connection&);
template std::string encode(const std::vector<SignalSummary>&);
template std::vector<SignalSummary> decode(std::string_view, const Connection&);
template std::string encode(const std::vector<AlignedRow>&);
template std::vector<AlignedRow> decode(std::string_view, const Connection&);

} // namespace gw
