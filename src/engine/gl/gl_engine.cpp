#include "engine/gl/gl_engine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/arithmetic.hpp"
#include "core/limits.hpp"
#include "core/machine.hpp"
#include "core/text.hpp"
#include "engine/comparison.hpp"
#include "engine/gl/bands.hpp"
#include "engine/gl/claims.hpp"
#include "engine/gl/occupancy.hpp"
#include "engine/gl/pacer.hpp"
#include "engine/gl/shaders.hpp"
#include "engine/gl/tallies.hpp"
#include "engine/tiers.hpp"

namespace warlife {
namespace gl {
namespace {

struct Kernel {
  /// Where it was checked. llvmpipe compiles again in each context, so the engine moves there to use it.
  std::shared_ptr<Gpu> gpu;
  KernelShape shape;
  int gates;
  bool fills_the_void;
  std::unique_ptr<Program> program;
};

/// A pass over the world that has been begun.
struct Pass {
  const Kernel* kernel;
  KernelShape shape;  ///< The kernel's, but maybe less deep.
  Strips strips;
  int band = 0;
  int first_strip = 0;
};

/// Everything that must go while the context is current.
struct Resources {
  Resources(const WorldState& state, const BandLayout& layout)
      : bands(layout, state.edges), occupancy(state.size), claims(state.rules) {}

  Bands bands;
  Occupancy occupancy;
  Claims claims;
  Tallies tallies;
  Pacer<Fence> pacer;
  Tiers<Kernel> tiers;
};

void check_room(const BandLayout& layout, const DeviceInfo& device) {
  const std::int64_t tile_bytes =
      std::int64_t{4} * ceil_div(layout.size.width, tile_side) * ceil_div(layout.size.height, tile_side);
  const std::int64_t bytes = 2 * layout.bytes() + 3 * tile_bytes;
  if (!device.hardware) check_world_memory(bytes, layout.size);
  // Other drivers than NVIDIA's say nothing, or leave out the host's memory, in which an integrated GPU keeps its
  // buffers.
  const bool is_bound = device.free_memory != 0 && device.version.find("NVIDIA") != std::string::npos;
  const std::int64_t room = is_bound ? device.free_memory : std::max(device.free_memory, available_memory());
  if (device.hardware && (bytes > room || tile_bytes > device.max_buffer_bytes)) {
    throw InputError(fmt::format("a world of {} is too large for {}: it needs {} of memory, and {} is available",
                                 to_string(layout.size), device.name, bytes_text(bytes), bytes_text(room)));
  }
}

class GlEngine final : public Engine {
 public:
  GlEngine(const WorldState& state, std::shared_ptr<Gpu> gpu, Tuning tuning)
      : Engine(state), gpu_(std::move(gpu)), tuning_(std::move(tuning)) {
    const DeviceInfo& info = gpu_->context().device();
    if (!tuning_.shape) tuning_.shape = info.hardware ? GlShape::gpu : GlShape::software;
    const BandLayout layout(state.size, state.rules.size(),
                            tuning_.band_bytes != 0 ? tuning_.band_bytes : info.max_buffer_bytes);
    check_room(layout, info);
    const Context::Current current(gpu_->context());
    own_ = std::make_unique<Resources>(state, layout);
    forget_kernels();
  }

  ~GlEngine() override { release_in(gpu_->context(), own_); }

  [[nodiscard]] std::string device() const override { return gpu_->context().device().name; }

  void set_rules(const RuleSet& rules) override {
    const Context::Current current(gpu_->context());
    own_->claims = Claims(rules);
    const bool keep = same_kernel(state().rules, rules);
    Engine::set_rules(rules);
    if (!keep) forget_kernels();
  }

  void prepare(std::int64_t generations) override {
    if (generations == 0) return;
    const Context::Current current(gpu_->context());
    // Half of what the quick kernel does while the tuned one compiles, since drivers keep what they have compiled.
    const double break_even = tuning_.shape == GlShape::gpu ? 1e11 : 2.5e9 * available_processors();
    const double work =
        static_cast<double>(generations) * static_cast<double>(state().size.area()) * own_->bands.layout().planes;
    if (work > break_even) own_->tiers.tune();
    own_->tiers.stay_quick_until(state().generation + generations);
    const Kernel& first = kernel_for(generations);
    if (generations % first.shape.depth != 0) kernel_for(generations % first.shape.depth);
  }

  void advance(std::int64_t generations, const SliceHandler& on_slice) override {
    const std::int64_t end = state().generation + generations;
    for (bool go_on = true; go_on && state().generation < end;) go_on = on_slice(run_slice(end));
    on_slice(settle());
  }

  void fill(const Fill& fill, std::uint64_t seed) override {
    const Context::Current current(gpu_->context());
    own_->bands.fill(*gpu_, FillPlan(fill, seed, state().world_size(), state().rules.size()), state().world_row(0),
                     state().rows().world_height);
    own_->occupancy.touch(Rect::of(state().size));
    finish();
  }

  void write(Point corner, const Patch& cells) override {
    const Context::Current current(gpu_->context());
    own_->bands.write(corner, cells);
    own_->occupancy.touch({corner.x, corner.y, cells.size().width, cells.size().height});
  }

  [[nodiscard]] Patch read(Rect rect) const override {
    const Context::Current current(gpu_->context());
    Patch cells(rect.size(), state().rules.size());
    own_->bands.read(rect, cells);
    return cells;
  }

  [[nodiscard]] Summary summarise(Rect rect, int scale) const override {
    const Context::Current current(gpu_->context());
    Summary summary = blank_summary(rect, scale);
    own_->bands.summarise(*gpu_, rect, scale, summary);
    return summary;
  }

 private:
  static Tiers<Kernel>::Pointer compile(const std::shared_ptr<Gpu>& gpu, const WorldState& state, const Tuning& tuning,
                                        Effort effort) {
    const Context::Current current(gpu->context());
    const Circuit circuit = tuning.circuit(state.rules, effort);
    const KernelShape shape = choose_shape(circuit, state.rules.has_chance(), *tuning.shape, effort, tuning);
    auto kernel = std::make_shared<const Kernel>(
        Kernel{gpu, shape, circuit.gate_count(), circuit.fills_the_void,
               std::make_unique<Program>(step_shader(circuit, shape, state.edges, state.rules.has_chance()))});
    const auto make = [&](const WorldState& small) {
      Tuning plain;
      plain.shape = tuning.shape;
      plain.strip_rows = 16;
      auto engine = std::make_unique<GlEngine>(small, gpu, plain);
      engine->own_->tiers.pin(kernel);
      return engine;
    };
    check_kernel(make, state, {32 * shape.words + 75, 27}, shape.depth);
    return kernel;
  }

  void forget_kernels() {
    own_->tiers.reset(
        [gpu = gpu_, world = state(), tuning = tuning_](Effort effort, bool in_background) {
          return compile(in_background ? std::make_shared<Gpu>(gpu->context().share()) : gpu, world, tuning, effort);
        },
        tuning_);
  }

  /// The tuned kernel takes as long for one generation as for its full depth.
  const Kernel& kernel_for(std::int64_t generations) {
    const Kernel* tuned = own_->tiers.tuned();
    const bool usable = tuned != nullptr && tuned->shape.depth / 4 < generations &&
                        suits_chances(tuned->shape, state().size, hits_per_cell(state().rules));
    return usable ? *tuned : own_->tiers.quick();
  }

  /// Queues about a slice's worth of dispatches, and returns the populations of the slice before.
  std::vector<std::uint64_t> run_slice(std::int64_t end) {
    follow_tuned_kernel();
    const Context::Current current(gpu_->context());
    const bool resumed = pass_.has_value();
    if (!resumed) kernel_for(end - state().generation);  // any compiling is not the slice's time
    const auto start = Clock::now();
    int generations = 0;
    // A slice holds whole passes or a part of one, so that its tallies are all complete or none.
    const auto has_time = [&] { return Clock::now() - start < tuning_.slice; };
    do {
      if (!pass_) begin_pass(end - state().generation);
      const int depth = pass_->shape.depth;
      do {
        dispatch(generations);
      } while (pass_ && (generations > 0 || has_time()));
      if (!pass_) generations += depth;
    } while (!resumed && !pass_ && has_time() && state().generation < end &&
             generations + halo_rows <= Tallies::capacity);

    auto populations = own_->tallies.end_slice(generations, state().rules.size(), own_->claims.status());
    own_->tiers.worked(Clock::now() - start, state().generation);
    return populations;
  }

  /// Moves to the context in which the tuned kernel was compiled in the background.
  void follow_tuned_kernel() {
    const std::shared_ptr<Gpu> old = gpu_;
    const Context::Current current(old->context());
    const Kernel* tuned = own_->tiers.tuned();
    if (tuned == nullptr || tuned->gpu == gpu_) return;
    finish();
    gpu_ = tuned->gpu;
  }

  void begin_pass(std::int64_t generations) {
    const Kernel& kernel = kernel_for(generations);
    KernelShape shape = kernel.shape;
    shape.depth = static_cast<int>(std::min<std::int64_t>(shape.depth, generations));
    own_->bands.join(*gpu_, shape.depth);
    own_->occupancy.wake(*gpu_, !tuning_.skip_quiet_regions || kernel.fills_the_void || state().rules.has_chance());
    pass_ = {&kernel, shape,
             cut_strips(shape, kernel.gates, own_->bands.layout(), hits_per_cell(state().rules), tuning_)};
  }

  /// Queues the pass's next strips, and ends the pass after its last.
  void dispatch(int first_tally_row) {
    auto& [bands, occupancy, claims, tallies, pacer, tiers] = *own_;
    auto& [kernel, shape, strips, band, first] = *pass_;
    const BandLayout& layout = bands.layout();
    const int in_band = strips.columns * ceil_div(layout.rows(band), strips.rows);
    const int count = std::min(strips.per_dispatch, in_band - first);
    claims.roll(*gpu_, state(), layout, shape, strips, band, first, count);
    kernel->program->run(count,
                         {&bands.source(band), &bands.target(band), &tallies.buffer(), &occupancy.awake(),
                          &occupancy.target(), &claims.heads(), &claims.links()},
                         {layout.uniforms(band),
                          strips.uniforms(first, count),
                          {{"u_first_tally", first_tally_row * state().rules.size()},
                           {"u_tile_columns", occupancy.columns()},
                           {"u_first_counted", state().rows().first_counted - layout.top(band)},
                           {"u_end_counted", state().rows().end_counted - layout.top(band)}}});

    pacer.queued(count * strips.operations);
    first += count;
    if (first < in_band) return;
    first = 0;
    if (++band < layout.bands()) return;
    bands.swap();
    occupancy.swap();
    count_generations(shape.depth);
    pass_.reset();
  }

  /// Drops an unfinished pass, waits for the device, and returns the last populations.
  std::vector<std::uint64_t> settle() {
    const Context::Current current(gpu_->context());
    if (pass_) {
      pass_.reset();
      own_->occupancy.abandon();
      own_->tallies.abandon();
    }
    return own_->tallies.drain();
  }

  std::shared_ptr<Gpu> gpu_;
  Tuning tuning_;
  std::unique_ptr<Resources> own_;
  std::optional<Pass> pass_;
};

}  // namespace
}  // namespace gl

std::unique_ptr<Engine> make_gl_engine(const WorldState& state, std::string_view device, const Tuning& tuning) {
  return std::make_unique<gl::GlEngine>(state, std::make_shared<gl::Gpu>(gl::Context::open(device)), tuning);
}

}  // namespace warlife
