#include "lab/checkpoint.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "core/bytes.hpp"
#include "core/os/files.hpp"
#include "core/text.hpp"

namespace warlife::lab {
namespace {

constexpr std::string_view signature = "warlife study 1 ";

struct EntryHead {
  std::uint64_t length;
  std::uint64_t checksum;
};

std::uint64_t checksum_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }
std::string name_of(const StagedStudy& study) { return fmt::format("{:016x}", checksum_of(study.definition())); }
std::string heading_of(const StagedStudy& study) { return fmt::format("{}{}\n", signature, name_of(study)); }

}  // namespace

/// Reads the file's entries into `results`, up to the first that is damaged or cut short.
void Checkpoint::recover(std::uintmax_t size, const StagedStudy& study, RunResults& results) {
  const std::string heading = heading_of(study);
  std::ifstream stream(file_, std::ios::binary);
  std::string bytes(heading.size(), 0);
  stream.read(bytes.data(), std::ssize(bytes));
  if (!bytes.starts_with(signature)) throw InputError("this is not the checkpoint of a study; choose another name");
  if (bytes != heading)
    throw InputError("this is the checkpoint of a study with other rules or options; delete it or choose another name");
  const auto read = [&](std::uintmax_t count) {
    bytes.resize(std::min(count, size - length_));
    return count == bytes.size() && stream.read(bytes.data(), std::ssize(bytes));
  };
  while (read(sizeof(EntryHead))) {
    std::string_view rest = bytes;
    const auto head = take_value<EntryHead>(rest);
    if (!read(head.length) || checksum_of(bytes) != head.checksum) break;
    Finished finished = finished_from(bytes, study);
    if (finished.first < 0 || finished.first > std::ssize(results) - std::ssize(finished.results)) break;
    note_entry(finished, sizeof head + bytes.size());
    std::ranges::move(finished.results, results.begin() + finished.first);
  }
}

void Checkpoint::note_entry(const Finished& finished, std::uintmax_t bytes) {
  if (finished.results.empty() && !length_before_gpu_) length_before_gpu_ = length_;
  if (length_before_gpu_) since_gpu_.push_back({finished.first, std::ssize(finished.results)});
  length_ += bytes;
}

Checkpoint::Checkpoint(std::filesystem::path file, const StagedStudy& study, RunResults& results)
    : file_(std::move(file)), lock_(file_) {
  const std::string heading = heading_of(study);
  in_context(file_.string(), [&] {
    std::error_code ignored;
    // The size in a Windows folder's listing may be out of date, so the file itself is asked.
    const std::streamoff size = is_regular_file(file_, ignored)
                                    ? std::streamoff(std::ifstream(file_, std::ios::binary | std::ios::ate).tellg())
                                    : 0;
    const bool is_new = size <= 0;
    length_ = heading.size();
    if (!is_new) {
      recover(size, study, results);
      resize_file(file_, length_, ignored);
    }
    stream_.open(file_, std::ios::binary | std::ios::app);
    if (is_new) stream_ << heading << std::flush;
    if (!stream_) throw InputError(fmt::format("cannot be written: {}", std::strerror(errno)));
  });
}

bool Checkpoint::is_of(const std::filesystem::path& file, const StagedStudy& study) {
  const std::string heading = heading_of(study);
  std::string start(heading.size(), 0);
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start == heading;
}

std::filesystem::path Checkpoint::usual_file(const StagedStudy& study) {
  const std::filesystem::path folder = user_folder(UserFolder::cache);
  std::error_code ignored;  // opening the file says what is wrong
  create_directories(folder, ignored);
  // The number keeps a study from resuming, unasked, the runs of an engine that is known to have been wrong.
  return folder / (name_of(study) + "-2.study");
}

void Checkpoint::append(const Finished& finished) {
  const std::string bytes = to_bytes(finished);
  stream_ << bytes_of(EntryHead{bytes.size(), checksum_of(bytes)}) + bytes << std::flush;
  if (!stream_) throw RunError(fmt::format("{}: cannot be written: {}", file_.string(), std::strerror(errno)));
  note_entry(finished, sizeof(EntryHead) + bytes.size());
}

void Checkpoint::mark_gpu() {
  if (!length_before_gpu_) append({});
}

void Checkpoint::drop_since_gpu(RunResults& results) {
  for (const Chunk runs : std::exchange(since_gpu_, {}))
    std::fill_n(results.begin() + runs.first, runs.count, RunResult{});
  length_ = std::exchange(length_before_gpu_, std::nullopt).value_or(length_);
  stream_.close();
  std::error_code error;
  resize_file(file_, length_, error);
  if (error)
    throw RunError(fmt::format("{}: has runs from a faulty GPU; delete it: {}", file_.string(), error.message()));
  stream_.open(file_, std::ios::binary | std::ios::app);
}

void Checkpoint::discard() {
  stream_.close();
  std::error_code ignored;
  remove(file_, ignored);
}

}  // namespace warlife::lab
