#include "engine/reference/reference_batch.hpp"

#include "engine/reference/reference_engine.hpp"

namespace warlife {
namespace {

class ReferenceBatch final : public Batch {
 public:
  explicit ReferenceBatch(const BatchPlan& plan)
      : plan_(plan), engine_(make_reference_engine({plan.size, Edges::wrap, 1, 0, plan.rules})) {}

  [[nodiscard]] std::string device() const override { return engine_->device(); }
  [[nodiscard]] int capacity() const override { return 1; }

  int load(std::span<const BatchStart> starts) override {
    engine_->set_rules(with_rules(plan_.rules, starts.front().rules));
    engine_->write({}, *starts.front().cells);
    return 1;
  }

  std::vector<std::uint64_t> advance(std::int64_t generations, bool counted) override {
    std::vector<std::uint64_t> populations;
    for (std::int64_t done = 0; done < generations; ++done) {
      plan_.on_generation();
      const std::vector<std::uint64_t> row = engine_->step(1);
      if (counted) populations.insert(populations.end(), row.begin(), row.end());
    }
    return populations;
  }

  void read(int /*world*/, Patch& cells) override { cells = engine_->read(Rect::of(plan_.size)); }

 private:
  BatchPlan plan_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace

std::unique_ptr<Batch> make_reference_batch(const BatchPlan& plan) { return std::make_unique<ReferenceBatch>(plan); }

}  // namespace warlife
