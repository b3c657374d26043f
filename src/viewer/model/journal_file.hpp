#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "io/output_file.hpp"
#include "viewer/model/match.hpp"
#include "viewer/model/sim/timeline.hpp"

namespace warlife::viewer {

/// All that brings back a world or a duel as it was left. It shares only constant values with the timeline that it
/// came from, so another thread may write it.
struct Work {
  std::string name;
  bool is_unsaved = false;
  std::optional<MatchStart> duel = {};  ///< With a duel, the rest is unused.

  int document = 0;  ///< Document::serial(). Within a document the start stays, and the journal only grows.
  std::shared_ptr<const Scenario> start = {};
  Journal journal = {};
  Timeline::Position position = {};
  Presentation presentation = {};
};

/// Work on the disk, in a file that grows with it. journal_file.cpp describes the format.
class JournalFile {
 public:
  /// Locks the name against other viewers; the file need not exist. Throws InputError if one of them has it.
  explicit JournalFile(const std::filesystem::path& file) : file_(file), lock_(file) {}

  struct Summary {
    std::string name;
    bool is_unsaved = true;
    bool is_duel = false;
    std::int64_t generation = 0;
  };

  /// Reads little of the file. Throws InputError, as read() does, if there is no work to be had from it.
  [[nodiscard]] Summary summary() const;

  /// The work as of the last sound record. The next write() for `document` goes on from there.
  Work read();
  void continue_as(int document) { written_.document = document; }

  /// Whether read() had to leave out the file's end.
  [[nodiscard]] bool was_cut_short() const { return was_cut_short_; }

  /// Appends what is new, or for another document replaces the file. If that throws, or stops since it is
  /// `abandoned` meanwhile, the file still gives the earlier work.
  void write(const Work& work, const std::atomic<bool>& abandoned);

  /// Whether write() would only append.
  [[nodiscard]] bool holds(int document) const { return written_.bytes != 0 && written_.document == document; }

  void remove();

 private:
  /// What the file holds, up to the end of its last sound HERE chunk.
  struct Written {
    int document = 0;
    int entries = 0;
    Timeline::Position position;
    std::uint64_t chunks = 0;
    std::uint64_t bytes = 0;
  };

  void write_chunks(const Work& work, const std::atomic<bool>& abandoned);

  std::filesystem::path file_;
  FileLock lock_;
  Written written_;
  bool was_cut_short_ = false;
};

}  // namespace warlife::viewer
