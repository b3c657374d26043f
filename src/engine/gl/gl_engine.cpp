// The gl engine: a world in slabs on the device, and the passes that step it.
//
// The host queues passes (pass.hpp) for a slice of time, and then hears the populations of the slice before, so that
// the device never waits for it. Each slice has one kernel: quick or tuned, and dense or sorted (kernel/plan.hpp).
//
// No driver is trusted. Every shader is checked on small worlds before it touches this one, and windows of this one are
// audited: after each fill, after the first passes of each kernel, now and then after that, and before it is saved.

#include "engine/gl/gl_engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/limits.hpp"
#include "core/os/machine.hpp"
#include "core/text.hpp"
#include "engine/audit.hpp"
#include "engine/engine.hpp"
#include "engine/gl/parcels/palette_watch.hpp"
#include "engine/gl/pass.hpp"
#include "engine/gl/summariser.hpp"

namespace warlife {
namespace gl {
namespace {

/// The first passes of each kernel are audited whatever that costs. One is too few: a driver may go wrong only when it
/// runs a shader again.
constexpr int early_audits = 2;

/// Everything that must go while the context is current.
struct Resources : DeviceWorld {
  using DeviceWorld::DeviceWorld;

  Summariser summariser;
  std::shared_ptr<Kernels> kernels;
};

void check_room(const SlabLayout& layout, const DeviceInfo& device) {
  const std::int64_t tile_bytes =
      std::int64_t{4} * ceil_div(layout.size.width, tile_side) * ceil_div(layout.size.height, tile_side);
  const std::int64_t bytes = 2 * layout.bytes() + tile_bytes;
  if (!device.hardware) check_world_memory(bytes, layout.size);
  // An integrated GPU keeps its buffers in the host's memory, which its driver leaves out.
  const bool is_bound = device.free_memory != 0 && is_discrete(device);
  const std::int64_t room = is_bound ? device.free_memory : std::max(device.free_memory, available_memory());
  if (device.hardware && (bytes > room || tile_bytes > device.max_buffer_bytes)) {
    throw InputError(fmt::format("a world of {} is too large for {}: it needs {} of memory, and {} is available",
                                 to_string(layout.size), device.name, bytes_text(bytes), bytes_text(room)));
  }
}

SlabLayout layout_for(const WorldParams& params, const DeviceInfo& device, const Tuning& tuning) {
  const SlabLayout layout(params.size, params.rules.highest_state(),
                          tuning.slab_bytes != 0 ? tuning.slab_bytes : device.max_buffer_bytes);
  check_room(layout, device);
  return layout;
}

class GlEngine final : public Engine {
 public:
  GlEngine(const WorldParams& params, std::shared_ptr<Gpu> gpu, Tuning tuning)
      : Engine(params), gpu_(std::move(gpu)), tuning_(std::move(tuning)), auditor_(tuning_.audit_share) {
    const DeviceInfo& info = gpu_->context().device();
    if (!tuning_.shape) tuning_.shape = info.hardware ? GlShape::gpu : GlShape::software;
    if (!tuning_.time_shapes) tuning_.time_shapes = info.hardware;
    const SlabLayout layout = layout_for(params, info, tuning_);
    const Context::Current current(gpu_->context());
    check_helpers(params);
    own_ = std::make_unique<Resources>(params, layout);
    own_->kernels = std::make_shared<Kernels>(make_trial);
    own_->kernels->use(gpu_, params, tuning_);
    watch_ = PaletteWatch(params, layout, tuning_);
  }

  ~GlEngine() override { release_in(gpu_->context(), own_); }

  [[nodiscard]] std::string device() const override { return gpu_->context().device().name; }

  [[nodiscard]] std::string kernel_shape() const override {
    const Context::Current current(gpu_->context());
    const Kernel* tuned = tuned_kernel();
    return tuned == nullptr ? "" : tuned->plan.name();
  }

  void set_rules(const RuleSet& rules) override {
    const Context::Current current(gpu_->context());
    WorldParams changed = params();
    changed.rules = rules;
    check_helpers(changed);
    own_->roll_lists = RollLists(rules);
    const bool keep = same_kernel(params().rules, rules);
    auditor_.before_change_of(params().rules);
    Engine::set_rules(rules);
    if (keep) return;
    own_->kernels->use(gpu_, params(), tuning_);
    watch_ = PaletteWatch(params(), own_->slabs.layout(), tuning_);
  }

  [[nodiscard]] std::unique_ptr<Engine> make_sibling(Size size) const override {
    auto sibling = std::make_unique<GlEngine>(params_with(size), gpu_, tuning_);
    sibling->own_->kernels = own_->kernels;
    return sibling;
  }

  void prepare(std::int64_t generations) override {
    if (generations == 0) return;
    const Context::Current current(gpu_->context());
    // Half of what the quick kernel does while the tuned one compiles, since drivers keep what they have compiled.
    const double break_even = tuning_.shape == GlShape::gpu ? 1e11 : 2.5e9 * available_processors();
    const double work =
        static_cast<double>(generations) * static_cast<double>(params().size.area()) * own_->slabs.layout().planes;
    if (work > break_even) {
      watch_.look(*this);
      tiers().tune();
      tiers().tune();  // the dense ones, if a sorted kernel has just failed
    }
    own_->kernels->stay_quick_until(params().generation + generations);
    const Kernel& first = kernel_for(generations);
    if (const std::int64_t rest = generations % first.plan.shape().depth; rest != 0) kernel_for(rest);
  }

  void advance(std::int64_t generations, const SliceHandler& on_slice) override {
    const std::int64_t end = params().generation + generations;
    try {
      for (bool go_on = true; go_on && params().generation < end;) go_on = on_slice(run_slice(end));
    } catch (const EngineUnfit&) {
      on_slice(end_slice());
      on_slice(settle());
      throw;
    } catch (...) {
      pass_.reset();
      own_->counts.forget_passes();
      throw;
    }
    on_slice(settle());
  }

  void audit() const override {
    const Context::Current current(gpu_->context());
    if (const std::optional<std::string> failure = audit_latest_pass()) throw Wrong<>(*failure);
  }

  void fill_among(const Fill& fill, std::uint64_t seed, int factions) override {
    const Context::Current current(gpu_->context());
    auditor_.forget();
    const FillPlan plan(fill, seed, params().world_size(), factions);
    own_->slabs.fill(*gpu_, plan, params().world_row(0), params().rows().world_height);
    touch(Rect::of(params().size));
    watch_.look_soon();
    finish();
    const auto windows = windows_above(params().size.height);
    if (const auto difference = auditor_.audit_fill(params(), plan, reader_of(Slabs::Copy::source), windows))
      throw Wrong<>(faulty_device("a fill failed its audit", device(), to_string(*difference)));
  }

  void write(Point corner, const Patch& cells) override {
    const Context::Current current(gpu_->context());
    own_->slabs.write(corner, cells);
    touch({corner.x, corner.y, cells.size().width, cells.size().height});
  }

  [[nodiscard]] Patch read(Rect rect) const override {
    const Context::Current current(gpu_->context());
    return reader_of(Slabs::Copy::source)(rect);
  }

  [[nodiscard]] Summary count_states(Rect rect, int scale, int states) const override {
    const Context::Current current(gpu_->context());
    Summary summary = blank_summary(rect, scale, states);
    own_->summariser.summarise(*gpu_, own_->slabs, rect, scale, summary);
    return summary;
  }

  [[nodiscard]] std::vector<Shade> shade(Rect rect, int scale, int levels) const override {
    const Context::Current current(gpu_->context());
    return own_->summariser.shade(*gpu_, own_->slabs, params().rules.size(), rect, scale, levels);
  }

  [[nodiscard]] std::vector<Rect> occupied_regions(Rect /*within*/) const override {
    const Context::Current current(gpu_->context());
    return own_->occupancy.regions();
  }

 private:
  static std::unique_ptr<Engine> make_trial(const WorldParams& params, std::shared_ptr<const Kernel> kernel,
                                            Tuning tuning) {
    tuning.palettes = false;
    auto engine = std::make_unique<GlEngine>(params, kernel->gpu, tuning);
    engine->own_->kernels->pin(std::move(kernel));
    return engine;
  }

  /// Checks the shaders that do not step.
  void check_helpers(const WorldParams& world) {
    gpu_->check_once(world.rules.size(), planes_for(world.rules), [&] {
      Tuning unaudited;  // since every cell is compared
      unaudited.audit_share = 0;
      check_fills_and_summaries(
          [&](const WorldParams& small) { return std::make_unique<GlEngine>(small, gpu_, unaudited); }, world);
    });
  }

  void touch(Rect rect) {
    auditor_.before_edit(rect);
    own_->occupancy.touch(rect);
    own_->parcels.touch(rect);
  }

  [[nodiscard]] TieredKernel<Kernel>& tiers() const { return own_->kernels->tiers(watch_.wants_sorting()); }
  [[nodiscard]] const Kernel* tuned_kernel() const { return own_->kernels->tuned(watch_.wants_sorting()); }

  [[nodiscard]] Auditor::Reader reader_of(Slabs::Copy copy) const {
    return [this, copy](Rect rect) {
      Patch cells(rect.size(), params().rules.highest_state());
      own_->slabs.read(rect, cells, copy);
      return cells;
    };
  }

  /// A tuned kernel whose depth is not fixed takes as long for one generation as for all of its depth.
  [[nodiscard]] bool suits(const Kernel& tuned, std::int64_t generations) const {
    if (tuned.sorting) return true;
    const KernelShape& shape = tuned.plan.shape();
    return generations >= (shape.fixed_depth ? shape.depth : shape.depth / 4 + 1) &&
           suits_rolls(shape, params().size, hits_per_cell(params().rules));
  }

  const Kernel& kernel_for(std::int64_t generations) {
    const Kernel* tuned = tuned_kernel();
    return tuned != nullptr && suits(*tuned, generations) ? *tuned : own_->kernels->quick();
  }

  /// Queues about a slice's worth of dispatches, and returns the populations of the slice before.
  std::vector<std::uint64_t> run_slice(std::int64_t end) {
    own_->kernels->wait_for_timing();
    follow_tuned_kernel();
    const Context::Current current(gpu_->context());
    if (!pass_) {
      watch_.look(*this);
      begin_pass(kernel_for(end - params().generation), end);  // any compiling is not the slice's time
    }
    const auto start = Clock::now();
    queue_passes(end, start + tuning_.slice);
    auto populations = end_slice();
    own_->kernels->worked(watch_.wants_sorting(), Clock::now() - start, params().generation);
    auditor_.worked(Clock::now() - start);
    return populations;
  }

  /// Goes on with the pass that has been begun, and with more of its kernel while there is time. A slice holds whole
  /// passes, or a part of one, so that its counts are all complete or none.
  void queue_passes(std::int64_t end, std::chrono::time_point<Clock, Seconds> deadline) {
    const Kernel& kernel = pass_->kernel();
    const bool is_audited = is_audit_due();
    const bool is_alone = is_audited || pass_->has_begun();  // the only pass of its slice
    for (bool is_first = true;; is_first = false) {
      // Only the first pass may be left unfinished.
      do {
        pass_->queue_dispatch();
      } while (!pass_->is_queued() && (!is_first || Clock::now() < deadline));
      barrier();
      rows_made_ = pass_->rows_queued();
      if (!pass_->is_queued()) return;
      if (is_audited) audit_pass();
      end_pass();
      const bool has_room = own_->counts.generations() + kernel.plan.shape().depth <= PopulationCounts::capacity;
      const bool has_whole_pass = end - params().generation >= kernel.plan.shape().depth;
      if (is_alone || !has_room || !has_whole_pass || Clock::now() >= deadline) return;
      begin_pass(kernel, end);
    }
  }

  std::vector<std::uint64_t> end_slice() {
    const Context::Current current(gpu_->context());
    return own_->counts.end_slice(params().rules.size(), own_->roll_lists.status());
  }

  /// Moves to the context in which the tuned kernel was compiled in the background.
  void follow_tuned_kernel() {
    const std::shared_ptr<Gpu> old = gpu_;
    const Context::Current current(old->context());
    const Kernel* tuned = tuned_kernel();
    if (pass_ || tuned == nullptr || tuned->gpu == gpu_) return;
    finish();
    own_->kernels->forget_speeds();
    gpu_ = tuned->gpu;
  }

  void begin_pass(const Kernel& kernel, std::int64_t end) {
    pass_.emplace(*own_, params(), *gpu_, kernel, own_->kernels->record(kernel), tuning_, end - params().generation);
    auditor_.begin_pass(params().generation, pass_->generations());
    latest_kernel_ = kernel.weak_from_this();
    rows_made_ = 0;
  }

  void end_pass() {
    pass_->end();
    auditor_.end_pass();
    count_generations(pass_->generations());
    pass_.reset();
  }

  /// Drops an unfinished pass, waits for the device, and returns the last populations.
  std::vector<std::uint64_t> settle() {
    const Context::Current current(gpu_->context());
    if (pass_) {
      pass_.reset();
      barrier();
      own_->counts.abandon();
    }
    return own_->counts.drain();
  }

  [[nodiscard]] bool is_audit_due() const {
    return tuning_.audit_share > 0 && (pass_->record().audits < early_audits || auditor_.is_due());
  }

  [[nodiscard]] Auditor::Chooser windows_above(int end_row) const {
    return [this, end_row](std::minstd_rand& random) {
      const SlabLayout& layout = own_->slabs.layout();
      const Size part{layout.size.width, std::max(1, end_row)};
      std::vector<Rect> windows = windows_on_seams(part, layout.slabs() > 1 ? layout.slab_rows : tile_side, random);
      if (end_row == layout.size.height) return windows;
      for (Rect& window : windows) window = intersection(window, {window.x, 0, window.width, end_row});
      return windows;
    };
  }

  /// The message, if it fails.
  std::optional<std::string> audit_latest_pass() const {
    const auto difference = auditor_.audit_pass(params(), reader_of(Slabs::Copy::source),
                                                reader_of(Slabs::Copy::target), windows_above(rows_made_));
    if (!difference) return std::nullopt;
    if (const auto kernel = latest_kernel_.lock()) kernel->strike_out();
    return faulty_device("the world failed its audit", device(), to_string(*difference));
  }

  /// Before the pass ends, so that one which fails is never part of the world. The world is then still sound if the
  /// kernel has had no other pass at it.
  void audit_pass() {
    Fence().wait();  // the wait for the pass itself is no cost of the audit
    if (const std::optional<std::string> failure = audit_latest_pass()) {
      if (pass_->record().audits != 0) throw Wrong<>(*failure);
      auditor_.forget();
      throw Wrong<EngineUnfit>(*failure);
    }
    pass_->record().audits = std::min(pass_->record().audits + 1, early_audits);
  }

  std::shared_ptr<Gpu> gpu_;
  Tuning tuning_;
  std::unique_ptr<Resources> own_;
  std::optional<Pass> pass_;
  std::weak_ptr<const Kernel> latest_kernel_;
  int rows_made_ = 0;  ///< The first rows, which the latest pass has queued.
  mutable Auditor auditor_;
  PaletteWatch watch_;
};

}  // namespace
}  // namespace gl

std::vector<Tuning> gpu_shape_tunings(const WorldParams& params) {
  Tuning tuning;
  tuning.effort = Effort::thorough;
  tuning.shape = GlShape::gpu;
  std::vector<Tuning> tunings;
  const auto add_each = [&](const std::vector<gl::KernelPlan>& plans, bool are_sorted) {
    for (int index = 0; index < std::ssize(plans); ++index) {
      tunings.push_back(tuning);
      tunings.back().candidate = index;
      tunings.back().palettes = are_sorted;
    }
  };
  add_each(gl::dense_plans(params, Effort::thorough, tuning), false);
  if (gl::can_sort(params.rules)) add_each(gl::sorted_plans(params, tuning), true);
  return tunings;
}

std::unique_ptr<Engine> make_gl_engine(const WorldParams& params, std::string_view device, const Tuning& tuning) {
  return std::make_unique<gl::GlEngine>(params, std::make_shared<gl::Gpu>(gl::Context::open(device), tuning), tuning);
}

}  // namespace warlife
