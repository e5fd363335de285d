#pragma once

#include <string>
#include <string_view>

namespace qb {

// macOS names files with Korean syllables and accented letters taken apart, and nobody types them
// so. This is valid UTF-8 with those of Korean and of the common European accents put together.
std::string composed(std::string_view text);

}  // namespace qb
