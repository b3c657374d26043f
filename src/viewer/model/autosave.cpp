// Each viewer has a journal file of its own in a shared folder, under a random name that it keeps locked. The system
// releases the lock however the viewer ends, so a file whose name can be locked is a leftover.
//
// A save does not remove the file, since the next edit would have to write the world's start again. It is only marked,
// and removed when the viewer ends or else by the next one that finds it.

#include "viewer/model/autosave.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

namespace warlife::viewer {
namespace {

constexpr std::string_view journal_extension = ".journal";

/// The parts of a stroke are written together. The generation and the camera change all the time, and matter less.
constexpr Seconds edit_delay{0.05};
constexpr Seconds progress_delay{1};

/// A failed job waits this long, and this many times as long as it took, so that a full disk is not kept busy.
constexpr Seconds least_retry_delay{2};
constexpr double retry_factor = 50;

Clock::time_point time_after(Seconds delay) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(delay);
}

/// Returns why it failed, if it did.
std::optional<std::string> failure_of(const std::function<void()>& job) {
  try {
    job();
    return std::nullopt;
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::exception& error) {
    return error.what();
  }
}

bool has_same_edits(const Work& first, const Work& second) {
  if (first.is_unsaved != second.is_unsaved || first.duel.has_value() != second.duel.has_value()) return false;
  if (first.duel) return first.duel->record == second.duel->record && first.duel->players == second.duel->players;
  return first.document == second.document && first.journal.size() == second.journal.size() &&
         first.position.now.entry == second.position.now.entry && first.position.undo == second.position.undo &&
         first.position.redo == second.position.redo;
}

}  // namespace

BackgroundWriter::BackgroundWriter(std::function<void()> wake)
    : wake_(std::move(wake)), background_([this](bool is_last) { return run_job(is_last); }) {}

void BackgroundWriter::post(std::function<void()> job, Seconds delay) {
  const std::lock_guard lock(mutex_);
  due_ = job_ ? std::min(due_, time_after(delay)) : time_after(delay);
  job_ = std::move(job);
  background_.nudge();
}

std::optional<std::string> BackgroundWriter::problem() const {
  const std::lock_guard lock(mutex_);
  return problem_;
}

Background::Due BackgroundWriter::run_job(bool is_last_try) {
  const std::lock_guard running(running_);
  std::unique_lock lock(mutex_);
  if (job_ && (is_last_try || Clock::now() >= std::max(due_, next_try_))) {
    std::function<void()> job = std::exchange(job_, nullptr);
    lock.unlock();
    const Clock::time_point start = Clock::now();
    const std::optional<std::string> failure = failure_of(job);
    lock.lock();
    next_try_ = failure ? time_after(least_retry_delay + retry_factor * Seconds(Clock::now() - start)) : start;
    if (failure && !job_ && !is_last_try) job_ = std::move(job);
    if (std::exchange(problem_, failure) != failure) wake_();
  }
  return job_ ? Background::Due(std::max(due_, next_try_)) : std::nullopt;
}

std::vector<Leftover> find_leftovers(const std::filesystem::path& folder) {
  std::vector<Leftover> found;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code is_gone;
    Leftover leftover;
    leftover.file = entry->path();
    leftover.time = last_write_time(leftover.file, is_gone);
    if (leftover.file.extension() != journal_extension || !is_regular_file(leftover.file, is_gone)) continue;
    std::unique_ptr<JournalFile> file;
    if (failure_of([&] { file = claim(leftover); })) continue;
    leftover.problem = failure_of([&] { leftover.summary = file->summary(); }).value_or("");
    leftover.summary.is_unsaved ? found.push_back(std::move(leftover)) : file->remove();
  }
  std::ranges::sort(found, std::greater(), &Leftover::time);
  return found;
}

std::unique_ptr<JournalFile> claim(const Leftover& leftover) {
  std::unique_ptr<JournalFile> file;
  std::error_code ignored;
  if (failure_of([&] { file = std::make_unique<JournalFile>(leftover.file); }) ||
      last_write_time(leftover.file, ignored) != leftover.time)
    throw InputError("Another window has recovered or discarded that meanwhile.");
  return file;
}

void Autosave::keep(Work work) {
  if (folder_.empty()) return;
  work.is_unsaved = work.is_unsaved || is_in_browser;
  const bool has_news = !has_same_edits(work, kept_);
  if (!work.is_unsaved && !kept_.is_unsaved && work.document == kept_.document) return;
  if (!has_news && work.position == kept_.position && work.presentation == kept_.presentation) return;
  kept_ = work;
  writer_.post([this, work = std::move(work)] { write(work); }, has_news ? edit_delay : progress_delay);
}

void Autosave::write(const Work& work) {
  if (!work.is_unsaved) {
    // Removing the file serves as well as marking it, and works on a full disk too.
    const bool can_mark = file_ && !work.duel && file_->holds(work.document);
    if (file_ && (!can_mark || failure_of([&] { file_->write(work, is_abandoned_); }))) file_->remove();
    return;
  }
  std::error_code error;
  create_directories(folder_, error);
  if (error) throw RunError(fmt::format("{}: cannot be made: {}", folder_.string(), error.message()));
  if (!file_) {
    std::random_device random;
    file_ =
        std::make_unique<JournalFile>(folder_ / fmt::format("{:08x}{:08x}{}", random(), random(), journal_extension));
  }
  file_->write(work, is_abandoned_);
}

void Autosave::adopt(std::unique_ptr<JournalFile> file, Work work) {
  discard();
  file_ = std::move(file);
  file_->continue_as(work.document);
  kept_ = std::move(work);
}

void Autosave::discard() {
  is_abandoned_ = true;
  writer_.post([this] { file_ ? file_->remove() : void(); }, {});
  writer_.flush();
  is_abandoned_ = false;
  kept_ = {};
}

}  // namespace warlife::viewer
