#include "engine/batch_audit.hpp"

#include <algorithm>
#include <random>

#include "engine/comparison.hpp"

namespace warlife {
namespace {

constexpr std::int64_t least_replayed = 8;
constexpr double most_share_of_time = 0.1;

class AuditedBatch final : public Batch {
 public:
  AuditedBatch(std::unique_ptr<Batch> batch, std::unique_ptr<Batch> judge, const BatchPlan& plan)
      : batch_(std::move(batch)),
        judge_(std::move(judge)),
        size_(plan.size),
        factions_(plan.rules.size()),
        highest_state_(plan.rules.highest_state()) {}

  [[nodiscard]] std::string device() const override { return batch_->device(); }
  [[nodiscard]] int capacity() const override { return batch_->capacity(); }

  int load(std::span<const BatchStart> starts) override {
    worlds_ = batch_->load(starts);
    sample_ = {worlds_ - 1};
    for (int draw = 1; draw < replayed_worlds; ++draw) {
      const auto world = static_cast<int>(random_() % worlds_);
      if (std::ranges::count(sample_, world) == 0) sample_.push_back(world);
    }
    std::ranges::shuffle(sample_, random_);  // since the judge may take only the first
    std::vector<BatchStart> replayed(sample_.size());
    std::ranges::transform(sample_, replayed.begin(), [&](int world) { return starts[world]; });
    sample_.resize(judge_->load(replayed));
    are_cells_compared_ = false;
    replayed_ = 0;
    return worlds_;
  }

  std::vector<std::uint64_t> advance(std::int64_t generations, bool counted) override {
    std::vector<std::uint64_t> populations;
    while (generations > 0) {
      const bool may_replay = replayed_ < least_replayed || judge_time_ < most_share_of_time * batch_time_;
      if (!may_replay && !sample_.empty()) end_replay();
      const std::int64_t stretch = sample_.empty() ? generations : std::min(generations, replayed_ + least_replayed);
      const auto start = Clock::now();
      const std::vector<std::uint64_t> rows = batch_->advance(stretch, counted);
      batch_time_ += Clock::now() - start;
      if (!sample_.empty()) replay(stretch, counted, rows);
      populations.insert(populations.end(), rows.begin(), rows.end());
      generations -= stretch;
    }
    return populations;
  }

  void read(int world, Patch& cells) override {
    compare_cells();
    batch_->read(world, cells);
  }

 private:
  void replay(std::int64_t generations, bool counted, std::span<const std::uint64_t> got) {
    const auto start = Clock::now();
    const std::vector<std::uint64_t> expected = judge_->advance(generations, counted);
    judge_time_ += Clock::now() - start;
    replayed_ += generations;
    are_cells_compared_ = false;
    for (std::size_t row = 0; row < expected.size() / factions_; ++row) {
      const std::size_t own_row = row / sample_.size() * worlds_ + sample_[row % sample_.size()];
      if (!std::ranges::equal(got.subspan(own_row * factions_, factions_),
                              std::span(expected).subspan(row * factions_, factions_)))
        fail("populations");
    }
  }

  void end_replay() {
    compare_cells();
    sample_.clear();
  }

  void compare_cells() {
    if (are_cells_compared_) return;
    Patch got(size_, highest_state_);
    Patch expected = got;
    for (int index = 0; index < std::ssize(sample_); ++index) {
      batch_->read(sample_[index], got);
      judge_->read(index, expected);
      if (got != expected) fail("cells");
    }
    are_cells_compared_ = true;
  }

  [[noreturn]] void fail(const std::string& what) const {
    throw Wrong<>(
        faulty_device("a batch failed its audit", device(), "a world's " + what + " differ from those of its replay"));
  }

  std::unique_ptr<Batch> batch_;
  std::unique_ptr<Batch> judge_;
  Size size_;
  int factions_;
  int highest_state_;
  int worlds_ = 0;
  std::vector<int>
      sample_;  ///< For each of the judge's worlds, its place in the batch. None once the replay has ended.
  bool are_cells_compared_ = false;
  std::int64_t replayed_ = 0;  ///< Generations of this load.
  Seconds batch_time_{};
  Seconds judge_time_{};
  std::minstd_rand random_;
};

}  // namespace

std::unique_ptr<Batch> audited(std::unique_ptr<Batch> batch, std::unique_ptr<Batch> judge, const BatchPlan& plan) {
  return std::make_unique<AuditedBatch>(std::move(batch), std::move(judge), plan);
}

}  // namespace warlife
