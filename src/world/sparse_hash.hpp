#pragma once

#include <cstdint>
#include <memory>

namespace warlife {

/// XXH3-64 of a stream of bytes that are mostly zeros. Long runs of those take a thirtieth of the time.
class SparseHash {
 public:
  SparseHash();
  SparseHash(const SparseHash&) = delete;
  SparseHash& operator=(const SparseHash&) = delete;
  ~SparseHash();

  void add(const void* bytes, std::size_t count);
  void add_zeros(std::size_t count);
  [[nodiscard]] std::uint64_t value() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warlife
