// libFuzzer's entry. The environment variable GENEWRIGHT_PARSER says which parser gets the bytes.

#include "core/base/error.h"
#include "tests/fuzz/parsers.h"

#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("GENEWRIGHT_PARSER");
    static const gw::test::FuzzedParser& parse = gw::test::fuzzedParser(name != nullptr ? name : "gff");
    try {
        parse({reinterpret_cast<const char*>(data), size});
    } catch (const gw::InputError&) {
    }
    return 0;
}
