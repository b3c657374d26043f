#include <glad/gl.h>

#include <fstream>
#include <map>
#include <utility>

#include "engine/gl/device/pacer.hpp"
#include "engine/gl/gl_engine.hpp"
#include "engine/gl/kernel/shaders.hpp"
#include "engine/gl/kernel/strips.hpp"
#include "support/property.hpp"
#include "support/support.hpp"
#include "world/verification.hpp"
#include "world/world_access.hpp"

namespace warlife::test {
namespace {

using gl::KernelShape;
using gl::SlabLayout;

std::vector<WorldParams> sample_worlds() {
  std::vector<WorldParams> all = {first_params(awkward_scenario(1, 15))};
  for (const std::string& name : builtin_scenarios()) all.push_back(first_params(builtin_scenario(name)));
  return all;
}

std::vector<KernelShape> gpu_shapes_of(const WorldParams& world, const Circuit& circuit) {
  return gl::candidate_shapes(circuit, world, GlShape::gpu, Effort::thorough, {});
}

TEST(GlShape, SuitsARealGpu) {
  for (WorldParams world : sample_worlds()) {
    const Circuit circuit = compile_circuit(world.rules, Effort::quick);
    for (const int side : {4096, 65'536}) {
      world.size = {side, side};
      const SlabLayout layout(world.size, circuit.factions, 1 << 30);
      const std::vector<KernelShape> shapes = gpu_shapes_of(world, circuit);
      EXPECT_LE(shapes.size(), 6);
      for (const KernelShape& shape : shapes) {
        EXPECT_TRUE(shape.fixed_depth && !shape.ragged);
        EXPECT_TRUE(shape.cellwise || shape.carried_words(circuit, world.rules.has_chance()) <= 240);
        EXPECT_EQ(shape.group_in_one_row, !world.rules.has_chance());
        const gl::Strips strips = gl::cut_strips(shape, gl::operations_per_word(shape, circuit), layout, 0, 1e12, {});
        EXPECT_LE(strips.height, 64);
        EXPECT_GE(strips.in_slab(layout, 0), 8192);
        EXPECT_LE(strips.per_dispatch / shape.group_size, gl::max_groups);
      }
    }
  }
}

TEST(GlShape, IsNarrowInASmallWorldAndCellwiseForManyFactions) {
  const auto first_shape = [](const RuleSet& rules, int side, Effort effort) {
    const WorldParams world = first_params(soup(rules, {side, side}));
    return to_string(gl::candidate_shapes(compile_circuit(rules, effort), world, GlShape::gpu, effort, {}).front());
  };
  EXPECT_EQ(first_shape(rules_of({"Life"}), 65'536, Effort::thorough), "4x4");
  EXPECT_EQ(first_shape(rules_of({"Life"}), 1024, Effort::thorough), "1x4");
  EXPECT_EQ(first_shape(builtin_scenario("war").rules, 65'536, Effort::thorough), "1x2");
  for (const char* file : {"/bench/workloads/tangle16.toml", "/bench/workloads/tangle31.toml"})
    EXPECT_EQ(first_shape(load_scenario(std::string(WARLIFE_SOURCE) + file).rules, 4096, Effort::quick), "cellwise");
}

TEST(GlShape, EachOneForGpusEqualsTheReference) {
  // Widths that strips divide and that they do not, and rows of one group and of several.
  for (const auto& [name, size, edges] : {std::tuple{"life", Size{256, 70}, Edges::wrap},
                                          {"life", {8200, 9}, Edges::dead},
                                          {"war", {4160, 5}, Edges::wrap},
                                          {"immigration", {333, 41}, Edges::wrap}}) {
    Scenario scenario = soup(builtin_scenario(name).rules, size);
    scenario.edges = edges;
    const auto difference = verify_each(scenario, on(EngineKind::gl), 13, gpu_shape_tunings(first_params(scenario)));
    EXPECT_FALSE(difference) << name << ": " << (difference ? to_string(*difference) : "");
  }
}

TEST(GlShape, TheCellwiseOneEqualsTheReference) {
  check_property(6, [] {
    Scenario scenario = awkward_scenario(any_int(0, 1'000'000), any_int(0, 15));
    scenario.size = {std::min(scenario.size.width, 130), std::min(scenario.size.height, 33)};
    Tuning tuning;
    tuning.effort = Effort::quick;
    tuning.shape = GlShape::gpu;
    tuning.cellwise = true;
    const auto difference = verify(scenario, on(EngineKind::gl), 6, tuning);
    RC_ASSERT((difference ? to_string(*difference) : "") == "");
  });
}

TEST(GlShape, TheFastestIsTimedOnceAndRemembered) {
  const Folder folder;
  const ScopedCache cache(folder);
  int compiled = 0;
  Tuning tuning;
  tuning.shape = GlShape::gpu;
  tuning.time_shapes = true;
  tuning.on_shader = [&](std::string_view name, std::string&) { compiled += name == "step" ? 1 : 0; };
  const auto shape_for = [&](const char* rule, Size size) {
    compiled = 0;
    const auto engine = make_engine(first_params(soup(rules_of({rule}), size)), on(EngineKind::gl), tuning);
    engine->prepare(max_generation / 12 * 12);
    return engine->kernel_shape();
  };
  const std::string fastest = shape_for("Life", {256, 64});
  const int candidates = compiled;
  EXPECT_GE(candidates, 4);
  EXPECT_EQ(shape_for("Life", {256, 100}), fastest);
  EXPECT_EQ(compiled, 1);

  const auto file = std::filesystem::directory_iterator(folder / "cache/warlife/shapes")->path();
  std::ofstream(file) << "2x4";
  EXPECT_EQ(shape_for("Life", {256, 64}), "2x4");
  std::ofstream(file) << "99x";
  shape_for("Life", {256, 64});
  EXPECT_EQ(compiled, candidates);
  shape_for("HighLife", {256, 64});
  EXPECT_GT(compiled, 1);
}

TEST(GlShape, ThoseOfASortedKernelAreTimedToo) {
  const Folder folder;
  const ScopedCache cache(folder);
  int compiled = 0;
  Tuning tuning;
  tuning.shape = GlShape::gpu;
  tuning.time_shapes = true;
  tuning.palettes = true;
  tuning.effort = Effort::thorough;
  tuning.on_shader = [&](std::string_view name, std::string&) { compiled += name == "sort" ? 1 : 0; };
  const WorldParams world = first_params(soup(rules_of({"Life", "Life"}, Relation::enemy), {256, 64}));
  const std::string fastest = make_engine(world, on(EngineKind::gl), tuning)->kernel_shape();
  EXPECT_EQ(std::exchange(compiled, 0), 3);
  EXPECT_EQ(make_engine(world, on(EngineKind::gl), tuning)->kernel_shape(), fastest);
  EXPECT_EQ(compiled, 1);
}

TEST(GlShape, ASortedKernelIsTimedAgainstTheDenseOnes) {
  const Folder folder;
  const ScopedCache cache(folder);
  std::map<std::string, int> compiled;
  Tuning tuning;
  tuning.shape = GlShape::software;
  tuning.time_shapes = true;
  tuning.depth = 2;
  tuning.strip_words = 1;
  tuning.on_shader = [&](std::string_view name, std::string&) { ++compiled[std::string(name)]; };
  Scenario scenario = soup(rules_of({"B34/S23", "B34/S23"}, Relation::enemy), {4096, 4096});
  scenario.fill = Fill{0.4, Layout::territories};
  const auto engine = make_engine(first_params(scenario), on(EngineKind::gl), tuning);
  populate(*engine, scenario);
  engine->prepare(1'000'000);
  EXPECT_EQ(compiled["sort"], 1);
  EXPECT_EQ(compiled["step"], 1);
}

TEST(GlSlabs, ObeyTheBufferLimit) {
  constexpr std::int64_t least_promised = 1 << 24;
  for (const Size size : {Size{65'536, 65'536}, {1, max_side}, {500'000, 70}}) {
    const SlabLayout layout(size, 31, least_promised);
    int rows = 0;
    for (int slab = 0; slab < layout.slabs(); ++slab) {
      EXPECT_LE(4 * layout.offset(layout.rows(slab) + gl::halo_rows), least_promised);
      rows += layout.rows(slab);
    }
    EXPECT_EQ(rows, size.height);
  }
  EXPECT_THAT(refusal([] {
                const SlabLayout layout({max_side, 9}, 31, least_promised);
              }),
              testing::HasSubstr("too large"));
}

TEST(GlChances, TheDensestStayWithinTheLoopBudget) {
  Scenario scenario = soup(rules_of({"B/S", "B/S", "B/S"}), {600, 600}, 0);
  for (int number = 1; number <= 3; ++number) scenario.rules.faction(number).spontaneous = number;
  Tuning tuning;
  tuning.strip_words = 8;
  tuning.strip_rows = 256;
  tuning.depth = 1;
  EXPECT_FALSE(verify(scenario, on(EngineKind::gl), 1, tuning));
}

TEST(GlShaders, AreValidGlsl) {
  std::vector<gl::ShaderSource> sources = {gl::fill_shader(),  gl::seam_shader(),        gl::shade_shader(),
                                           gl::rolls_shader(), gl::summary_shader(1, 1), gl::summary_shader(31, 5),
                                           gl::clear_shader(), gl::copy_shader()};
  for (const WorldParams& world : sample_worlds()) {
    const Circuit circuit = compile_circuit(world.rules, Effort::quick);
    for (const GlShape kind : {GlShape::gpu, GlShape::software}) {
      const KernelShape shape = gl::candidate_shapes(circuit, world, kind, Effort::thorough, {}).front();
      for (const Edges edges : {Edges::wrap, Edges::dead})
        sources.push_back(gl::step_shader({world.size, edges, 1, 0, world.rules}, circuit, shape));
    }
  }
  WorldParams varied = first_params(load_scenario(WARLIFE_SOURCE "/bench/workloads/dozen.toml"));
  varied.rules.set_weight(1, 2, -2);
  Tuning tuning;
  tuning.shape = GlShape::gpu;
  const gl::KernelPlan sorted = gl::sorted_plans(varied, tuning).front();
  sources.insert(sources.end(), {sorted.sorting->note, sorted.sorting->sort});
  for (const gl::ProgramPlan& program : sorted.programs) sources.push_back(program.source);
  for (const RuleSet& rules :
       {rules_of({"Life"}), rules_of({"Life", "Life"}), rules_of({"Life", "Life"}, Relation::enemy)})
    sources.push_back(gl::batch_shader(compile_data_circuit(rules)));
  const Folder folder;
  for (const gl::ShaderSource& source : sources) {
    folder.write("shader.comp", source.text);
    const Outcome outcome = folder.shell("glslangValidator shader.comp");
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.errors;
  }
}

/// Of a device that does nothing until it is waited for.
struct LazyFence {
  static inline int queued = 0;
  static inline int done = 0;
  int place = queued;

  void wait() const { done = place; }
};

TEST(GlPacer, BoundsTheQueueButNeverEmptiesIt) {
  for (const auto& [seconds, most] : {std::pair{0.002, 8}, {0.0, 3300}, {0.5, 3}}) {
    LazyFence::queued = LazyFence::done = 0;
    gl::Pacer<LazyFence> pacer;
    while (++LazyFence::queued < 9000) {
      pacer.queued(Seconds(seconds));
      ASSERT_LE(LazyFence::queued - LazyFence::done, most);
      ASSERT_GE(LazyFence::queued - LazyFence::done, std::min(LazyFence::queued, 3));
    }
  }
}

/// Of a device on which the last dispatch took `time`.
struct MockTimer {
  static inline Seconds time;

  static void start() {}
  static void stop() {}
  static std::optional<Seconds> result() { return time; }
};

struct SettledPass {
  int dispatches = 0;
  Seconds longest{};
};

/// The tenth pass over 65536 x 65536, on a device of that rate whose timer reads that share of the truth.
SettledPass pass_on_mock_device(const char* name, double cells_per_second, double timer_share = 1) {
  WorldParams world = first_params(builtin_scenario(name));
  world.size = {65'536, 65'536};
  const Circuit circuit = compile_circuit(world.rules, Effort::thorough);
  const KernelShape shape = gpu_shapes_of(world, circuit).front();
  const SlabLayout layout(world.size, circuit.factions, 1 << 30);
  gl::Speedometer<MockTimer> speed;
  SettledPass pass;
  for (int number = 0; number < 10; ++number) {
    const gl::Strips strips =
        gl::cut_strips(shape, gl::operations_per_word(shape, circuit), layout, 0, speed.operations_per_dispatch(), {});
    pass = {};
    for (int slab = 0; slab < layout.slabs(); ++slab) {
      for (int left = strips.in_slab(layout, slab); left > 0; left -= strips.per_dispatch, ++pass.dispatches) {
        const int count = std::min(left, strips.per_dispatch);
        const Seconds time(5e-6 + 32.0 * shape.words * strips.height * shape.depth * count / cells_per_second);
        speed.dispatch(count * strips.operations, [&](bool is_timed) {
          if (is_timed) MockTimer::time = timer_share * time;
        });
        pass.longest = std::max(pass.longest, time);
      }
    }
  }
  return pass;
}

TEST(GlSpeedometer, SizesDispatchesForTheDevice) {
  EXPECT_EQ(pass_on_mock_device("life", 20e12).dispatches, 1);  // an H100
  EXPECT_EQ(pass_on_mock_device("war", 3e12).dispatches, 2);
  for (const double rate : {0.5e12, 0.03e12}) {
    const SettledPass pass = pass_on_mock_device("war", rate);
    EXPECT_TRUE(pass.longest > Seconds(0.002) && pass.longest < Seconds(0.005)) << pass.longest.count();
  }
  EXPECT_LT(pass_on_mock_device("war", 0.03e12, 0).longest, Seconds(0.02));
}

/// Counts the calls of one GL function while it lives.
template <auto& function, class Pointer = std::remove_reference_t<decltype(function)>>
struct Counter;

template <auto& function, class Result, class... Arguments>
struct Counter<function, Result (*)(Arguments...)> {
  static inline int calls = 0;
  static inline Result (*real)(Arguments...) = nullptr;

  Counter() {
    real = std::exchange(function, [](Arguments... arguments) { return ++calls, real(arguments...); });
  }
  Counter(const Counter&) = delete;
  Counter& operator=(const Counter&) = delete;
  ~Counter() { function = real; }
};

/// The calls of these functions that each further pass adds to a run, rounded.
template <auto&... functions>
int calls_per_pass(Engine& engine) {
  const std::tuple<Counter<functions>...> counters;
  const auto calls_for = [&](int passes) {
    ((Counter<functions>::calls = 0), ...);
    engine.step(2 * passes);
    return (Counter<functions>::calls + ...);
  };
  return (calls_for(210) - calls_for(10) + 100) / 200;
}

TEST(GlPass, TakesOneCommandOrTwoAndFewCalls) {
  for (const auto& [width, commands, calls] : {std::tuple{128, 1, 9}, {100, 2, 15}}) {
    Tuning tuning;
    tuning.effort = Effort::thorough;
    tuning.shape = GlShape::gpu;
    tuning.audit_share = 0;
    tuning.slice = Seconds(100);
    const auto engine =
        make_engine(first_params(soup(builtin_scenario("war").rules, {width, 8})), on(EngineKind::gl), tuning);
    engine->step(2);
    EXPECT_EQ((calls_per_pass<glDispatchCompute, glCopyBufferSubData>(*engine)), commands);
    EXPECT_EQ((calls_per_pass<glDispatchCompute, glCopyBufferSubData, glUseProgram, glBindBuffer, glBindBufferBase,
                              glBufferData, glBufferSubData, glMemoryBarrier, glGetUniformLocation, glUniform1i,
                              glGetError, glFlush, glFenceSync>(*engine)),
              calls);
  }
}

TEST(GlOccupancy, KnowsWhereNoCellLives) {
  Scenario scenario = scenario_of(rules_of({"Life"}), {1500, 1100}, {"AAA"}, {600, 300});
  scenario.patterns.push_back({cells_of({"AA", "AA"}), {1400, 1090}});
  scenario.patterns.push_back({cells_of({"A"}), {5, 600}});
  const auto engine = make_engine(first_params(scenario), on(EngineKind::gl));
  populate(*engine, scenario);
  EXPECT_EQ(engine->occupied_regions(engine->params().range()),
            (std::vector<Rect>{{0, 256, 768, 512}, {1280, 1024, 220, 76}}));
  engine->step(1);
  EXPECT_EQ(engine->occupied_regions(engine->params().range()),
            (std::vector<Rect>{{512, 256, 256, 256}, {1280, 1024, 220, 76}}));
}

TEST(GlContext, LeavesAProgramsOwnWindowAlone) {
  const Outcome outcome = Folder().shell("source " WARLIFE_SOURCE "/tests/support/window.sh\n" WARLIFE_OWN_WINDOW);
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(outcome.out, "GLX: right cells, own context, own buffer\nEGL: right cells, own context, own buffer\n");
}

}  // namespace
}  // namespace warlife::test
