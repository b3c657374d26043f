// A faulty driver, played by changing the text of a shader, must give an error or the right world.

#include <glad/gl.h>

#include <fstream>
#include <utility>

#include "engine/engine.hpp"
#include "support/referee.hpp"
#include "support/support.hpp"
#include "world/verification.hpp"
#include "world/world_access.hpp"

namespace warlife::test {
namespace {

struct Fault {
  std::string shader;
  std::string right;
  std::string wrong;
  std::string only_with = {};  ///< Shaders without this text stay right.
};

Tuning planted(const Fault& fault) {
  Tuning tuning;
  tuning.effort = Effort::quick;
  tuning.on_shader = [fault](std::string_view name, std::string& text) {
    if (name != fault.shader || text.find(fault.only_with) == std::string::npos) return;
    std::size_t place = text.find(fault.right);
    ASSERT_NE(place, std::string::npos) << fault.right;
    for (; place != std::string::npos; place = text.find(fault.right, place + fault.wrong.size()))
      text.replace(place, fault.right.size(), fault.wrong);
  };
  return tuning;
}

/// Inverts what the step kernel stores, where a condition holds.
Fault wrong_where(const std::string& condition) {
  return {"step", "Words words) {", "Words words) { if (" + condition + ") words.word[0] = ~words.word[0];"};
}

auto throws_saying(const std::string& words) { return testing::ThrowsMessage<RunError>(testing::HasSubstr(words)); }

TEST(GlCheck, CatchesAFaultInAnyShader) {
  Scenario scenario = soup(rules_of({"B3/S23", "B36/S23"}), {300, 200});
  scenario.rules.faction(1).spontaneous = 1000;
  Scenario calm = scenario;
  calm.rules.faction(1).spontaneous = 0;
  for (const auto& [fault, world] : std::vector<std::pair<Fault, const Scenario*>>{
           {{"seam", "(u_width >> 5)", "(107 >> 5)"}, &calm},  // keeps the first size that it saw
           {wrong_where("u_pass > 3"), &calm},                 // goes wrong in its second pass
           {wrong_where("u_slab_top > 0"), &calm},
           {wrong_where("u_first_strip > 0"), &calm},
           {{"step", "youngest <= 1u", "false"}, &calm},
           {{"step", "atomicAdd(populations[low], count)", "atomicAdd(populations[low], count | 1u)"}, &calm},
           {{"rolls", "inside & 31, u_faction", "inside & 30, u_faction"}, &scenario},
           {{"fill", "carry &= bits;", ""}, &calm},
           {{"fill", "owned & living", "owned"}, &calm},
           {{"summary", "row < end.y", "row < end.y - 1"}, &calm},
           {{"summary", "activity +=", "activity ="}, &calm},
           {{"shade", "count > most", "count < most"}, &calm}}) {
    const auto run = [&, fault = fault, world = world] {
      make_engine(first_params(*world), on(EngineKind::gl), planted(fault))->step(1);
    };
    EXPECT_THAT(run, throws_saying("failed its check")) << fault.wrong;
  }
}

TEST(GlCheck, CatchesAFaultInASortedKernel) {
  RuleSet rules = rules_of(std::vector<std::string>(8, "B34/S23"), Relation::enemy);
  rules.faction(8).rule = parse_rule("B3/S238");
  rules.set_weight(8, 7, -2);
  const WorldParams world = first_params(soup(rules, {256, 64}));
  std::vector<Fault> faults = {{"note", "row < bottom", "row < top"},
                               {"sort", "factions |= source", "if (y == own.y) factions |= source"},
                               {"step_list", "spread(rules[", "spread(rules[0 * ", "#define LIST 0"},
                               {"step_list", "spread(weighing[", "~spread(weighing[", "#define LIST 1"},
                               {"step_list", "row - min(DEPTH, halo)", "row", "#define LIST 4"}};
  for (int list = 0; list < 5; ++list)
    faults.push_back(
        {"step_list", "Words words) {", "Words words) { words.word[0] = 0u;", "#define LIST " + std::to_string(list)});
  for (const Fault& fault : faults) {
    Tuning tuning = planted(fault);
    tuning.effort = Effort::thorough;
    tuning.shape = GlShape::gpu;  // whose timed dispatches would pass the small programs by
    tuning.palettes = true;
    tuning.depth = 2;
    tuning.lap_depth = 1;
    tuning.strip_words = 1;
    EXPECT_THAT([&] { make_engine(world, on(EngineKind::gl), tuning)->step(1); }, throws_saying("failed its check"))
        << fault.wrong << fault.only_with;
  }
}

TEST(GlCheck, CatchesCountsLostBetweenWarps) {
  Tuning tuning = planted({"step", "!= 0u) atomicAdd(group", "!= 0u && gl_LocalInvocationID.x < 32u) atomicAdd(group"});
  tuning.shape = GlShape::gpu;
  const WorldParams world = first_params(soup(rules_of({"Life"}), {4096, 8}));
  EXPECT_THAT([&] { make_engine(world, on(EngineKind::gl), tuning)->step(1); }, throws_saying("failed its check"));
}

TEST(GlCheck, CatchesABatchThatKeepsItsFirstSize) {
  const BatchPlan plan{{64, 64}, rules_of({"Life"})};
  EXPECT_THAT(
      [&] {
        make_batch(plan, on(EngineKind::gl), planted({"batch", "(u_width - 1) & 31u", "(106) & 31u"}));
      },
      throws_saying("failed its check"));
}

TEST(GlAudit, CatchesInTheFirstPassWhatOnlyALargeWorldShows) {
  for (const auto& [condition, edges] : {std::pair{"true", Edges::wrap},
                                         {"strip.left == 0u", Edges::wrap},
                                         {"strip.east == 0u", Edges::wrap},
                                         {"strip.top == 0", Edges::wrap},
                                         {"strip.bottom == u_slab_rows", Edges::wrap},
                                         {"strip.top == 256", Edges::dead}}) {
    Scenario scenario = soup(rules_of({"Life"}), {1024, 400});
    scenario.edges = edges;
    Tuning tuning = planted(wrong_where(std::string("u_height == 400 && ") + condition));
    tuning.strip_rows = 4;
    const auto engine = make_engine(first_params(scenario), on(EngineKind::gl), tuning);
    populate(*engine, scenario);
    const Patch before = engine->read(Rect::of(scenario.size));
    EXPECT_THAT([&] { engine->step(9); }, testing::ThrowsMessage<EngineUnfit>(testing::HasSubstr("failed its audit")))
        << condition;
    EXPECT_EQ(engine->params().generation, 0);
    EXPECT_TRUE(engine->read(Rect::of(scenario.size)) == before);
  }
}

TEST(GlAudit, CatchesInABatchWhatOnlyManyWorldsShow) {
  const BatchPlan plan{{64, 64}, rules_of({"Life"})};
  const Patch soup = all_cells(World(test::soup(plan.rules, plan.size)));
  const std::vector<BatchStart> starts(40, {&soup, {parse_rule("Life")}});
  const auto batch_with = [&](const std::string& right, const std::string& wrong) {
    auto batch = make_batch(plan, on(EngineKind::gl), planted({"batch", right, wrong}));
    batch->load(starts);
    return batch;
  };
  Patch cells = soup;
  auto batch = batch_with("= next.plane[plane];", "= world > 2 ? 0u : next.plane[plane];");
  batch->advance(1, false);
  EXPECT_THAT([&] { batch->read(0, cells); }, throws_saying("a batch failed its audit"));
  batch = batch_with("u_counts_start < 0", "u_counts_start < 0 || world == 39");
  EXPECT_THAT([&] { batch->advance(1, true); }, throws_saying("a batch failed its audit"));
}

TEST(GlAudit, StrikesOutARememberedShape) {
  const Folder folder;
  const ScopedCache cache(folder);
  const Scenario scenario = soup(rules_of({"Life"}), {1024, 400});  // too high for the timings to meet the fault
  Fault fault = wrong_where("u_height == 400");
  fault.only_with = "#define WORDS 2";
  Tuning tuning = planted(fault);
  tuning.effort = Effort::thorough;
  tuning.shape = GlShape::gpu;
  tuning.time_shapes = true;
  const auto step = [&] {
    const auto engine = make_engine(first_params(scenario), on(EngineKind::gl), tuning);
    populate(*engine, scenario);
    engine->step(12);
    return engine->kernel_shape();
  };
  make_engine(first_params(scenario), on(EngineKind::gl), tuning)->prepare(12);
  const auto file = std::filesystem::directory_iterator(folder / "cache/warlife/shapes")->path();
  std::ofstream(file) << "2x4";
  EXPECT_THAT(step, throws_saying("failed its audit"));
  EXPECT_THAT(folder.read("cache/warlife/shapes/" + file.filename().string()), testing::StartsWith("!2x4"));
  std::ofstream(file, std::ios::app) << " !2x3 !2x2";  // which have the same fault
  EXPECT_THAT(step(), testing::Not(testing::StartsWith("2x")));
}

TEST(GlAudit, CatchesAFill) {
  const Scenario scenario = soup(rules_of({"Life"}), {1024, 400});
  const auto engine = make_engine(first_params(scenario), on(EngineKind::gl),
                                  planted({"fill", "% u_plan_height;", "% min(u_plan_height, 128);"}));
  EXPECT_THAT([&] { populate(*engine, scenario); }, throws_saying("a fill failed its audit"));
}

TEST(GlAudit, PassesEverySoundWorld) {
  for (int number = 0; number < 8; ++number) {
    const Scenario scenario = awkward_scenario(7, number);
    Tuning tuning;
    tuning.effort = number % 2 == 0 ? Effort::quick : Effort::thorough;
    tuning.strip_words = 1;
    tuning.depth = 3;
    tuning.slice = Seconds(0);
    tuning.audit_share = 1e9;
    const auto engine = make_engine(first_params(scenario), on(EngineKind::gl), tuning);
    populate(*engine, scenario);
    EXPECT_NO_THROW(engine->step(20)) << number;
  }
}

/// A world as `auto` makes it on a machine whose GPU has this fault.
World automatic_world(const Scenario& scenario, const Tuning& tuning, bool may_fall_back = true) {
  const auto source = [tuning](const WorldParams& params, const EngineOptions& options) {
    return make_engine(params, options, options.kind == EngineKind::gl ? tuning : Tuning{});
  };
  return WorldAccess::make(scenario, may_fall_back ? automatic_on_gl() : on(EngineKind::gl), source);
}

void expect_right_on_cpu(const World& world, const World& reference, const std::string& reason) {
  EXPECT_EQ(world.engine(), EngineKind::cpu);
  EXPECT_THAT(world.fallback_reason(), testing::HasSubstr(reason));
  EXPECT_EQ(world.digest(), reference.digest());
  EXPECT_EQ(rows_of(world.history()), rows_of(reference.history()));
}

TEST(GlFallback, AFaultAtTheStartLeavesTheWorkToTheCpu) {
  const Scenario scenario = soup(rules_of({"Life"}), {1024, 40});
  World reference(scenario, on(EngineKind::reference));
  reference.advance(7);
  for (const auto& [fault, reason] : {std::pair{Fault{"fill", "void main", "nonsense main"}, "cannot compile"},
                                      {{"step", "void main", "nonsense main"}, "cannot compile"},
                                      {wrong_where("true"), "failed its check"},
                                      {wrong_where("u_height == 40"), "failed its audit"}}) {
    World world = automatic_world(scenario, planted(fault));
    world.advance(7);
    expect_right_on_cpu(world, reference, reason);
    const auto on_named_engine = [&, fault = fault] { automatic_world(scenario, planted(fault), false).advance(7); };
    EXPECT_THAT(on_named_engine, throws_saying(reason));
  }
}

/// Steps, adds a faction, and steps again.
void play_with_a_new_faction(
    World& world, const std::function<void()>& before_the_edit = [] {}) {
  world.advance(5);
  before_the_edit();
  RuleSet rules = world.rules();
  rules.add("Newcomer", parse_rule("B2/S"));
  world.set_rules(rules);
  world.advance(6);
}

TEST(GlFallback, SoDoesOneAfterAnEdit) {
  // A third faction fits the planes of two; a fourth needs a new engine.
  for (const int factions : {2, 3}) {
    const Scenario scenario = soup(rules_of(std::vector<std::string>(factions, "Life")), {90, 40});
    World reference(scenario, on(EngineKind::reference));
    play_with_a_new_faction(reference);
    for (const char* shader : {"step", "summary"}) {
      World world = automatic_world(
          scenario, planted({shader, "void main", "nonsense main", "FACTIONS " + std::to_string(factions + 1)}));
      play_with_a_new_faction(world, [&] { EXPECT_EQ(world.engine(), EngineKind::gl); });
      expect_right_on_cpu(world, reference, "cannot compile");
    }
  }
}

/// While it lives, the driver has no memory for a buffer of a megabyte or more.
struct FullDevice {
  static inline PFNGLBUFFERSTORAGEPROC real_storage = nullptr;
  static inline PFNGLGETERRORPROC real_error = nullptr;
  static inline bool has_failed = false;

  FullDevice() {
    real_storage =
        std::exchange(glBufferStorage, [](GLenum target, GLsizeiptr size, const void* data, GLbitfield flags) {
          has_failed = size >= 1 << 20;
          if (!has_failed) real_storage(target, size, data, flags);
        });
    real_error = std::exchange(
        glGetError, [] { return std::exchange(has_failed, false) ? GLenum{GL_OUT_OF_MEMORY} : real_error(); });
  }
  FullDevice(const FullDevice&) = delete;
  FullDevice& operator=(const FullDevice&) = delete;
  ~FullDevice() {
    glBufferStorage = real_storage;
    glGetError = real_error;
  }
};

TEST(GlFallback, SoDoesALackOfMemory) {
  const Scenario scenario = soup(rules_of({"Life"}), {2048, 2048});
  World expected(scenario, on(EngineKind::cpu));
  play_with_a_new_faction(expected);
  World world = automatic_world(scenario, {});
  std::optional<FullDevice> full;
  play_with_a_new_faction(world, [&] { full.emplace(); });
  expect_right_on_cpu(world, expected, "out of memory");
  EXPECT_THAT(automatic_world(soup(world.rules(), scenario.size), {}).fallback_reason(), testing::HasSubstr("memory"));
}

TEST(GlFallback, SoDoesACheckThatEndsInAnError) {
  Scenario scenario = soup(rules_of({"Life"}), {90, 40});
  scenario.rules.faction(1).spontaneous = 50;
  World reference(scenario, on(EngineKind::reference));
  reference.advance(5);
  World world = automatic_world(scenario, planted({"rolls", "index < uint(u_capacity)", "false"}));
  world.advance(5);
  expect_right_on_cpu(world, reference, "ran out of room");
}

TEST(GlFallback, TheHistoryKeepsThePassesOfASliceThatFails) {
  const Scenario scenario = soup(rules_of({"Life"}), {96, 40});
  World reference(scenario, on(EngineKind::reference));
  reference.advance(30);
  Tuning tuning;
  tuning.effort = Effort::quick;
  tuning.slice = Seconds(1000);
  tuning.audit_share = 0;
  World world = automatic_world(scenario, tuning);
  world.prepare(30);
  static int dispatches = 0;
  static const PFNGLDISPATCHCOMPUTEPROC real = glDispatchCompute;
  glDispatchCompute = [](GLuint x, GLuint y, GLuint z) {
    if (++dispatches == 9) throw EngineUnfit("planted");
    real(x, y, z);
  };
  world.advance(30);
  glDispatchCompute = real;
  expect_right_on_cpu(world, reference, "planted");
}

TEST(GlFallback, AFaultLateInARunEndsIt) {
  // The passes between two audits may have been wrong too, so no engine may go on from them.
  Tuning tuning = planted(wrong_where("u_pass > 40"));
  tuning.slice = Seconds(0);
  tuning.audit_share = 0.5;
  World world = automatic_world(soup(rules_of({"Life"}), {200, 100}), tuning);
  EXPECT_THAT([&] { world.advance(1'000'000); }, throws_saying("failed its audit"));
  EXPECT_GT(world.generation(), 30);
  EXPECT_EQ(world.engine(), EngineKind::gl);
}

}  // namespace
}  // namespace warlife::test
