#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace warlife {

class SpillFile;

/// The populations of a History: a list of numbers that changes only at its end, and may be far longer than memory.
class HistoryStore {
 public:
  static constexpr std::size_t chunk_values = 1 << 16;

  [[nodiscard]] std::uint64_t size() const { return chunks_.size() * chunk_values + open_.size(); }

  /// The values that are not yet packed, which include the last row.
  [[nodiscard]] std::size_t open_values() const { return open_.size(); }
  [[nodiscard]] std::span<const std::uint64_t> last(std::size_t count) const { return std::span(open_).last(count); }
  void drop_last(std::size_t count) { open_.resize(open_.size() - count); }

  /// Appends whole rows of `width` values.
  void append(std::span<const std::uint64_t> rows, int width);

  /// Appends to `values` those from number `first` to the end of its chunk.
  void read(std::uint64_t first, std::vector<std::uint64_t>& values) const;

  /// Visits every chunk in the packed form that docs/formats.md describes. The last one holds the open values.
  void for_each_packed(const std::function<void(std::string_view)>& visit) const;

  /// Adds a chunk that for_each_packed() gave; call it for each in order. Throws InputError.
  void restore(std::string packed, bool is_last);

  /// A generation that a jump has come to, and how many have been left out up to there, by all jumps.
  struct Landing {
    std::int64_t generation = 0;
    std::int64_t left_out = 0;
  };

  /// In the order of their generations. Those that are left out have no values.
  std::vector<Landing> landings;

  /// How many of the generations before this one have been left out.
  [[nodiscard]] std::int64_t left_out_before(std::int64_t generation) const;

 private:
  struct Chunk {
    std::shared_ptr<const std::string> bytes;  ///< Null if the chunk is in the file, at `offset`.
    std::uint64_t offset = 0;
    std::size_t size = 0;
  };

  void add_chunk(std::string packed);
  [[nodiscard]] std::string packed(const Chunk& chunk) const;

  std::vector<Chunk> chunks_;
  std::vector<std::uint64_t> open_;
  int width_ = 1;
  std::size_t bytes_in_memory_ = 0;
  std::shared_ptr<SpillFile> file_;
};

}  // namespace warlife
