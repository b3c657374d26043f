#pragma once

// The container of a snapshot: a signature, a version, and chunks. A chunk is a tag of four letters, the size of its
// content, the content, and a checksum of those three. The last chunk is DONE. See docs/formats.md.

#include <cstdint>
#include <functional>
#include <istream>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"

namespace warlife {

/// Every number in a snapshot has 64 bits.
inline std::string number_bytes(std::uint64_t number) { return bytes_of(number); }
inline std::uint64_t take_number(std::string_view& bytes) { return take_value<std::uint64_t>(bytes); }

/// A kind of file in this container. The viewer's journal is one too.
struct ChunkFormat {
  std::string_view name;
  std::string_view signature;
  std::uint64_t latest_version;
  std::span<const std::string_view> tags;
  bool grows = false;  ///< Whether it has no DONE, and ends with its last whole chunk.

  /// What comes before the first chunk, in the version with this number.
  [[nodiscard]] std::string head(std::uint64_t number) const { return std::string(signature) + number_bytes(number); }
};

/// A chunk's checksum is wrong.
class DamagedChunk : public InputError {
 public:
  using InputError::InputError;
};

class ChunkWriter {
 public:
  using Sink = std::function<void(std::string_view bytes)>;

  /// Goes on after a head and `count` chunks.
  ChunkWriter(Sink sink, std::uint64_t count) : sink_(std::move(sink)), count_(count) {}

  [[nodiscard]] std::uint64_t count() const { return count_; }

  /// The tag has four letters.
  void write(std::string_view tag, std::string_view content);

 private:
  Sink sink_;
  std::uint64_t count_ = 0;
};

/// Errors are InputErrors that do not name the file.
class ChunkReader {
 public:
  struct Chunk {
    std::string tag;
    std::uint64_t number;
    std::uint64_t offset;
    std::uint64_t size;  ///< Of its content.

    [[nodiscard]] std::uint64_t end() const;
  };

  /// Finds all the chunks, so that a file that was cut short is refused at once.
  ChunkReader(std::unique_ptr<std::istream> stream, const ChunkFormat& format);

  [[nodiscard]] std::uint64_t version() const { return version_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] const std::vector<Chunk>& chunks() const { return chunks_; }
  [[nodiscard]] std::vector<Chunk> chunks(std::string_view tag) const;

  /// Checks the checksum. Threads may call it at once.
  std::string read(const Chunk& chunk);

 private:
  std::string read_at(std::uint64_t offset, std::uint64_t size);

  std::mutex mutex_;
  std::unique_ptr<std::istream> stream_;
  std::uint64_t version_ = 0;
  std::uint64_t size_ = 0;
  std::vector<Chunk> chunks_;
};

}  // namespace warlife
