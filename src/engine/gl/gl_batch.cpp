#include <algorithm>
#include <cstring>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "engine/comparison.hpp"
#include "engine/gl/device/context.hpp"
#include "engine/gl/gl_engine.hpp"
#include "engine/gl/kernel/shaders.hpp"

namespace warlife {
namespace gl {
namespace {

/// The least that GL 4.3 promises for a buffer, and room for the largest world.
constexpr std::int64_t most_bytes = 16 << 20;
constexpr int most_worlds = 4096;

/// The host waits for the device after this many generations, which bounds the queue and the counts.
constexpr int generations_in_flight = 32;

/// Gives the program for these rules, or for an empty list, the one that takes them as data.
using ProgramMaker = std::function<std::shared_ptr<const Program>(const std::vector<Rule>&)>;

class GlBatch final : public Batch {
 public:
  GlBatch(const BatchPlan& plan, std::shared_ptr<Context> context, ProgramMaker make_program, int capacity, bool noise)
      : plan_(plan),
        context_(std::move(context)),
        make_program_(std::move(make_program)),
        capacity_(capacity),
        noise_(noise),
        world_words_(Planes::bytes(plan.size, plan.rules.highest_state()) / 4) {
    const Context::Current current(*context_);
    const std::int64_t factions = std::int64_t{capacity} * plan.rules.size();
    own_ = std::make_unique<Resources>(Resources{plan.rules.size() <= 2 ? make_program_({}) : nullptr,
                                                 nullptr,
                                                 Buffer(capacity * world_words_),
                                                 Buffer(capacity * world_words_),
                                                 Buffer(factions),
                                                 Buffer(generations_in_flight * factions),
                                                 {}});
  }

  ~GlBatch() override { release_in(*context_, own_); }

  [[nodiscard]] std::string device() const override { return context_->device().name; }
  [[nodiscard]] int capacity() const override { return capacity_; }

  int load(std::span<const BatchStart> starts) override {
    const Context::Current current(*context_);
    const std::vector<Rule>& first = starts.front().rules;
    const bool as_data = can_be_data(first);
    if (as_data || first != compiled_rules_) own_->compiled_program = as_data ? nullptr : make_program_(first);
    compiled_rules_ = as_data ? std::vector<Rule>{} : first;
    starts = starts.first(std::min<std::size_t>(capacity_, starts.size()));
    const auto is_alike = [&](const BatchStart& start) {
      return as_data ? can_be_data(start.rules) : start.rules == first;
    };
    worlds_ = static_cast<int>(std::ranges::find_if_not(starts, is_alike) - starts.begin());
    cells_.resize(worlds_ * world_words_);
    std::vector<std::uint32_t> rules;
    for (int world = 0; world < worlds_; ++world) {
      std::memcpy(&cells_[world * world_words_], Planes::row(*starts[world].cells, 0, 0), 4 * world_words_);
      std::ranges::transform(starts[world].rules, std::back_inserter(rules), bits_of);
    }
    own_->source.upload(0, std::as_bytes(std::span(cells_)));
    own_->rules.upload(0, std::as_bytes(std::span(rules)));
    return worlds_;
  }

  std::vector<std::uint64_t> advance(std::int64_t generations, bool counted) override {
    const Context::Current current(*context_);
    if (generations > 0) cells_.clear();
    const int each = worlds_ * plan_.rules.size();
    std::vector<std::uint64_t> populations;
    for (std::int64_t done = 0; done < generations; done += generations_in_flight) {
      const auto steps = static_cast<int>(std::min<std::int64_t>(generations_in_flight, generations - done));
      if (counted) own_->populations.set(0, steps * each, 0);
      for (int step = 0; step < steps; ++step) dispatch(counted ? step * each : -1);
      Fence().wait();
      if (counted) std::ranges::copy(fetch(own_->populations, steps * each), std::back_inserter(populations));
    }
    check_errors();
    return populations;
  }

  void read(int world, Patch& cells) override {
    if (cells_.empty()) {
      const Context::Current current(*context_);
      cells_ = fetch(own_->source, worlds_ * world_words_);
    }
    std::memcpy(Planes::row(cells, 0, 0), &cells_[world * world_words_], 4 * world_words_);
  }

 private:
  /// Everything that must go while the context is current.
  struct Resources {
    std::shared_ptr<const Program> data_program;
    std::shared_ptr<const Program> compiled_program;  ///< For `compiled_rules_`, while worlds with those are loaded.
    Buffer source;
    Buffer target;
    Buffer rules;
    Buffer populations;
    Downloader downloader;
  };

  void dispatch(int first_count) {
    plan_.on_generation();
    const auto [width, height] = plan_.size;
    Settings settings{};
    settings.u_width = width;
    settings.u_height = height;
    settings.u_stride = 2 * ceil_div(width, 64);
    settings.u_counts_start = first_count;
    const Program& program = own_->compiled_program ? *own_->compiled_program : *own_->data_program;
    own_->target.reserve_scratch(worlds_ * world_words_, noise_);
    program.run(std::int64_t{worlds_} * ceil_div(width, 32) * ceil_div(height, batch_strip_rows),
                {&own_->source, &own_->target, &own_->rules, &own_->populations}, settings);
    std::swap(own_->source, own_->target);
  }

  std::vector<std::uint32_t> fetch(const Buffer& buffer, std::int64_t words) {
    std::vector<std::uint32_t> values(words);
    own_->downloader.download(buffer, 0, std::as_writable_bytes(std::span(values)));
    return values;
  }

  BatchPlan plan_;
  std::shared_ptr<Context> context_;
  ProgramMaker make_program_;
  std::vector<Rule> compiled_rules_;
  int capacity_;
  bool noise_;
  std::int64_t world_words_;
  int worlds_ = 0;
  std::unique_ptr<Resources> own_;
  std::vector<std::uint32_t> cells_;  ///< A copy of the worlds as they are now, or empty.
};

}  // namespace
}  // namespace gl

std::unique_ptr<Batch> make_gl_batch(const BatchPlan& plan, std::string_view device, const Tuning& tuning) {
  using namespace gl;
  const std::shared_ptr<Context> context = Context::open(device);
  const Context::Current current(*context);
  const auto make_program = [=](const std::vector<Rule>& rules) {
    const Circuit circuit = rules.empty() ? tuning.circuit(plan.rules, std::nullopt)
                                          : tuning.circuit(with_rules(plan.rules, rules), Effort::quick);
    auto program = std::make_shared<const Program>(as_tuned(batch_shader(circuit), tuning));
    // Several sizes, the last as wide as the real worlds, since a driver may get one right and carry it over.
    const Size real{plan.size.width, std::clamp(2048 / plan.size.width, 3, 24)};
    for (const Size size : {Size{107, 27}, Size{32, 5}, real}) {
      const BatchPlan small{size, plan.rules};
      GlBatch trial(
          small, context, [&](const std::vector<Rule>&) { return program; }, 2, tuning.noise);
      check_batch(trial, small, rules.empty() ? rules_to_check(plan.rules) : std::vector(1, rules));
    }
    return program;
  };
  const auto fitting = static_cast<int>(
      std::min<std::int64_t>(most_worlds, most_bytes / Planes::bytes(plan.size, plan.rules.highest_state())));
  return std::make_unique<GlBatch>(plan, context, make_program,
                                   tuning.batch_worlds != 0 ? tuning.batch_worlds : fitting, tuning.noise);
}

}  // namespace warlife
