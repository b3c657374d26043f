#pragma once

#include <span>
#include <string_view>

namespace warlife {

/// A text file that the build put into the program.
struct EmbeddedFile {
  std::string_view name;  ///< Without folder and extension.
  std::string_view text;
};

}  // namespace warlife
