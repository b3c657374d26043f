#pragma once

// The generator under every random stream. docs/rules.md defines the streams, and saved seeds depend on them for ever.

// Random123 refuses a processor that it has not heard of, though the plain C++ that is used here needs nothing of one.
#ifdef __wasm__
#define __arm__
#define R123_USE_GNU_UINT128 1
#endif
#include <Random123/philox.h>
#ifdef __wasm__
#undef __arm__
#endif

#include <array>
#include <cstdint>

namespace warlife {

/// Streams 1 to 31 are the spontaneous births of those factions.
inline constexpr int living_stream = 32;
inline constexpr int faction_stream = 33;
inline constexpr int territory_stream = 34;
inline constexpr int bootstrap_stream = 35;
inline constexpr int search_stream = 36;

using Block = std::array<std::uint64_t, 2>;

/// 128 random bits: Philox4x32-10, with its four words joined low word first. `index` is below 2^56.
inline Block random_block(std::uint64_t seed, int stream, std::uint32_t x, std::uint32_t y, std::uint64_t index) {
  const auto low = [](std::uint64_t value) { return static_cast<std::uint32_t>(value); };
  const philox4x32_ctr_t counter = {{x, y, low(index), low(index >> 32) | low(stream) << 24}};
  const philox4x32_ctr_t words = philox4x32(counter, (philox4x32_key_t{{low(seed), low(seed >> 32)}}));
  return {words.v[0] | std::uint64_t{words.v[1]} << 32, words.v[2] | std::uint64_t{words.v[3]} << 32};
}

}  // namespace warlife
