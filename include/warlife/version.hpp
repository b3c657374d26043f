#pragma once

#include <string_view>

namespace warlife {

inline constexpr std::string_view version = "0.2.1";

}  // namespace warlife
