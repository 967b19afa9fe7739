#include "core/base/version.h"

namespace gw {

std::string_view programVersion() {
    return GENEWRIGHT_VERSION;
}

} // namespace gw
