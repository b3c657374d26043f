#pragma once

// What the host does to the files in shaders/ before a driver sees them. shaders/dispatch.glsl describes it.

#include <map>
#include <string>
#include <string_view>

namespace warlife::gl {

using Constants = std::map<std::string, int, std::less<>>;

/// The text with its includes read, its comments dropped and its `unrolled` loops written out, after a #define for each
/// constant.
std::string preprocess(std::string_view text, const Constants& constants);

}  // namespace warlife::gl
