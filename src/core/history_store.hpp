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

/// A list of numbers that only grows at its end, and may be far longer than memory. Full chunks are packed once and
/// for all, and after some megabytes of them the rest go to a temporary file. Copies share those chunks.
class HistoryStore {
 public:
  static constexpr std::size_t chunk_values = 1 << 16;

  [[nodiscard]] std::uint64_t size() const { return chunks_.size() * chunk_values + open_.size(); }

  /// The values that are not yet packed, which include the last row.
  [[nodiscard]] std::size_t open_values() const { return open_.size(); }
  [[nodiscard]] std::span<const std::uint64_t> last(std::size_t count) const { return std::span(open_).last(count); }
  void drop_last(std::size_t count) { open_.resize(open_.size() - count); }

  /// Whole rows of `width` values.
  void append(std::span<const std::uint64_t> rows, int width);

  /// Appends to `values` the rest of the chunk that holds value number `first`.
  void read(std::uint64_t first, std::vector<std::uint64_t>& values) const;

  /// Every chunk as docs/formats.md describes it. Only the last has to be packed now.
  void for_each_packed(const std::function<void(std::string_view)>& visit) const;

  /// Takes back those chunks in order. Throws InputError.
  void restore(std::string packed, bool is_last);

 private:
  struct Chunk {
    std::shared_ptr<const std::string> bytes;  ///< Null if it is in the file.
    std::uint64_t offset = 0;
    std::size_t size = 0;
  };

  void keep(std::string packed);
  [[nodiscard]] std::string packed(const Chunk& chunk) const;

  std::vector<Chunk> chunks_;
  std::vector<std::uint64_t> open_;
  int width_ = 1;
  std::size_t bytes_in_memory_ = 0;
  std::shared_ptr<SpillFile> file_;
};

}  // namespace warlife
