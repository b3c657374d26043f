#pragma once

// Noise for scratch memory. Fresh memory is zero, and used memory mostly so, which hides code that reads what it has
// not written. With Tuning::noise, an engine overwrites each scratch buffer before each use.

#include <cstdint>
#include <span>

namespace warlife {

/// Whether the environment has WARLIFE_NOISE=1.
bool is_noise_asked_for();

/// Other noise at each call.
void fill_with_noise(std::span<std::uint64_t> words);

}  // namespace warlife
