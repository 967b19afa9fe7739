#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gw {

/// What the factors of a matrix product are rounded to. Sums are always kept in single precision.
enum class Precision : std::uint8_t { Single, Bfloat16 };

/// Bfloat16 where the instruction set in use has dot products for it, which double the speed.
Precision fastestPrecision();

/// Those that this build has kernels for and this CPU can run, fastest first, such as "avx512" and "avx2".
std::vector<std::string> instructionSets();

/// Makes all kernels use one of instructionSets() in place of the first. Call it while none runs.
/// Throws InputError for any other name.
void useInstructionSet(const std::string& name);

} // namespace gw
