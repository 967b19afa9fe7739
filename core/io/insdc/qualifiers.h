#pragma once

#include "core/annotation/gene.h"

// Attributes as the qualifiers of GenBank and EMBL, in both directions. What the format has no qualifier for is
// written as a note of the form key=value, which is read back only from our own files.

namespace gw::insdc {

Attributes toQualifiers(const Attributes& attributes);
Attributes fromQualifiers(Attributes qualifiers, bool writtenByUs);

/// Whether a qualifier is written without a value, as /pseudo is.
bool isFlag(std::string_view key);

/// The feature key for a transcript, and the type that the key alone stands for.
std::string_view featureKey(const Transcript& transcript);
std::string_view typeOfKey(std::string_view key);

} // namespace gw::insdc
