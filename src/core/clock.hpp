#pragma once

#include <chrono>

namespace warlife {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

}  // namespace warlife
