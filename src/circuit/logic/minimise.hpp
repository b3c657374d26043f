#pragma once

#include <bitset>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "circuit/logic/network.hpp"

namespace warlife {

/// Every combination of inputs that a network can meet, and which of its outputs matter for each.
class Samples {
 public:
  /// One combination: the inputs in order, then one bit for each output that is set if the output matters.
  class Sample {
   public:
    /// Appends a number's lowest bits.
    Sample& add(std::uint64_t number, int bits);

   private:
    friend class Samples;
    std::bitset<192> bits_;
    int size_ = 0;
  };

  /// Repeats are dropped.
  void add(const Sample& sample);

  /// Each position of the samples as words of 64 samples, in a fixed shuffled order so that wrong guesses fail early.
  [[nodiscard]] std::vector<std::vector<std::uint64_t>> columns() const;

 private:
  std::vector<std::bitset<192>> rows_;
  std::unordered_set<std::bitset<192>> seen_;
  int width_ = 0;
};

/// A network with fewer gates, or as many, that gives the same outputs wherever the samples say that they matter.
/// The search tries `tries` changes for each gate, fewer in a large network, and is the same from run to run.
Network minimise(const Network& network, const Samples& samples, int tries);

}  // namespace warlife
