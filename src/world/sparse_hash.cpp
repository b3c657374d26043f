// XXH3 has eight accumulators. Each stripe of 64 bytes adds to them, and after each block of 16 stripes they are
// scrambled. What a stripe of zeros adds depends only on its place in the block, so a block of zeros is one addition
// and the scrambling. The library has no call for that, so its state is changed here; it is compiled into this file, so
// that the state's layout is known.

#include "world/sparse_hash.hpp"

#ifndef XXH_INLINE_ALL
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

#include <array>

namespace warlife {
namespace {

constexpr std::size_t stripes_in_a_block = 16;
constexpr std::size_t block_bytes = stripes_in_a_block * XXH_STRIPE_LEN;

/// The state must have only zeros waiting in its buffer, and so it has again afterwards.
void skip_zero_blocks(XXH3_state_t& state, std::size_t blocks) {
  using Lanes = std::array<std::uint64_t, XXH_ACC_NB>;
  const auto key = [](std::size_t word) { return XXH_readLE64(XXH3_kSecret + 8 * word); };
  Lanes begun{};  // what the block under way has added so far
  Lanes whole{};
  Lanes scrambling{};
  Lanes sums{};
  for (std::size_t lane = 0; lane < sums.size(); ++lane) {
    for (std::size_t stripe = 0; stripe < stripes_in_a_block; ++stripe) {
      if (stripe == state.nbStripesSoFar) begun[lane] = whole[lane];
      whole[lane] += (key(stripe + lane) & 0xffffffff) * (key(stripe + lane) >> 32);
    }
    scrambling[lane] = key(stripes_in_a_block + lane);
    sums[lane] = state.acc[lane] - begun[lane];
  }
  for (std::size_t block = 0; block < blocks; ++block) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) {
      const std::uint64_t sum = sums[lane] + whole[lane];
      sums[lane] = (sum ^ sum >> 47 ^ scrambling[lane]) * XXH_PRIME32_1;
    }
  }
  for (std::size_t lane = 0; lane < sums.size(); ++lane) state.acc[lane] = sums[lane] + begun[lane];
  state.totalLen += blocks * block_bytes;
}

}  // namespace

struct SparseHash::State {
  XXH3_state_t hash{};
};

SparseHash::SparseHash() : state_(std::make_unique<State>()) { XXH3_64bits_reset(&state_->hash); }
SparseHash::~SparseHash() = default;

void SparseHash::add(const void* bytes, std::size_t count) { XXH3_64bits_update(&state_->hash, bytes, count); }

void SparseHash::add_zeros(std::size_t count) {
  static constexpr std::array<char, 3 * block_bytes> zeros{};
  if (count > zeros.size()) {
    constexpr std::size_t flush = 2 * XXH3_INTERNALBUFFER_SIZE;
    add(zeros.data(), flush);
    skip_zero_blocks(state_->hash, (count - flush) / block_bytes);
    count = (count - flush) % block_bytes;
  }
  add(zeros.data(), count);
}

std::uint64_t SparseHash::value() const { return XXH3_64bits_digest(&state_->hash); }

}  // namespace warlife
