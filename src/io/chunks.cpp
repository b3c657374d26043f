#include "io/chunks.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

#include "core/limits.hpp"
#include "warlife/error.hpp"

namespace warlife {
namespace {

constexpr std::uint64_t head_bytes = 12;  // a chunk's tag and size

/// Seeded by the chunk's number, so that chunks cannot change places.
std::uint64_t checksum(std::string_view bytes, std::uint64_t number) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), number);
}

}  // namespace

void ChunkWriter::write(std::string_view tag, std::string_view content) {
  const std::string bytes = std::string(tag).append(number_bytes(content.size())).append(content);
  sink_(bytes);
  sink_(number_bytes(checksum(bytes, count_++)));
}

std::uint64_t ChunkReader::Chunk::end() const { return offset + head_bytes + size + 8; }

ChunkReader::ChunkReader(std::unique_ptr<std::istream> stream, const ChunkFormat& format) : stream_(std::move(stream)) {
  if (!stream_->seekg(0, std::ios::end)) throw InputError("cannot be opened");
  size_ = stream_->tellg();
  const std::string start = read_at(0, 16);
  if (!start.starts_with(format.signature)) throw InputError("damaged, as by a transfer in text mode");
  std::string_view rest = std::string_view(start).substr(8);
  version_ = take_number(rest);
  if (version_ < 1 || version_ > format.latest_version) {
    throw InputError(fmt::format("a {} of format version {}, which needs a newer warlife", format.name, version_));
  }
  std::uint64_t offset = start.size();
  while (chunks_.empty() || chunks_.back().tag != "DONE") {
    if (format.grows && offset + head_bytes > size_) return;
    const std::string head = read_at(offset, head_bytes);
    rest = std::string_view(head).substr(4);
    const Chunk chunk{head.substr(0, 4), chunks_.size(), offset, std::min(take_number(rest), size_)};
    const bool is_known = std::ranges::count(format.tags, chunk.tag) != 0;
    if (format.grows && (!is_known || chunk.end() > size_)) return;
    if (!is_known) throw InputError(fmt::format("damaged at byte {}", offset));
    chunks_.push_back(chunk);
    offset = chunk.end();
  }
  read(chunks_.back());
  if (offset != size_) throw InputError("damaged: there are bytes after its end");
}

std::vector<ChunkReader::Chunk> ChunkReader::chunks(std::string_view tag) const {
  std::vector<Chunk> found;
  std::ranges::copy_if(chunks_, std::back_inserter(found), [&](const Chunk& chunk) { return chunk.tag == tag; });
  return found;
}

std::string ChunkReader::read(const Chunk& chunk) {
  const std::string bytes = read_at(chunk.offset, head_bytes + chunk.size + 8);
  std::string_view stored = std::string_view(bytes).substr(head_bytes + chunk.size);
#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  if (take_number(stored) != checksum(std::string_view(bytes).substr(0, head_bytes + chunk.size), chunk.number)) {
    throw DamagedChunk(fmt::format("damaged: the checksum of the chunk at byte {} is wrong", chunk.offset));
  }
#else
  take_number(stored);  // no fuzzer guesses a checksum, and what lies behind it must be reached
#endif
  return bytes.substr(head_bytes, chunk.size);
}

std::string ChunkReader::read_at(std::uint64_t offset, std::uint64_t size) {
  if (offset + size > size_) throw InputError("truncated: the snapshot ends early");
  if (size > 1 << 24) check_memory(2 * static_cast<std::int64_t>(size), "a chunk");
  std::string bytes(size, 0);
  const std::lock_guard lock(mutex_);
  stream_->seekg(static_cast<std::streamoff>(offset));
  if (!stream_->read(bytes.data(), static_cast<std::streamsize>(size))) throw InputError("cannot be read");
  return bytes;
}

}  // namespace warlife
