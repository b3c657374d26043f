#pragma once

#include <string_view>

namespace warlife {

inline constexpr std::string_view version = "0.1.0";

}  // namespace warlife
