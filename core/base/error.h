#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace gw {

/// Something that the user can put right: a bad file, a bad value, a full disk. The message gives the cause and,
/// where it is not obvious, the remedy. Broken invariants assert instead.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
    /// Reads "FILE: CAUSE".
    InputError(std::string_view file, std::string_view cause);
    /// Reads "FILE:LINE: CAUSE". Lines count from 1.
    InputError(std::string_view file, std::int64_t line, std::string_view cause);
};

/// Unwinds work whose Progress was asked to stop.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

} // namespace gw
