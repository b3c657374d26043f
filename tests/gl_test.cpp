#include "engine/gl/pacer.hpp"
#include "engine/gl/shaders.hpp"
#include "support.hpp"
#include "world/verification.hpp"

namespace warlife::test {
namespace {

using gl::BandLayout;
using gl::KernelShape;

std::vector<Circuit> circuits() {
  std::vector<Circuit> all = {compile_circuit(awkward_scenario(1, 15).rules, Effort::quick)};
  for (const std::string& name : builtin_scenarios())
    all.push_back(compile_circuit(builtin_scenario(name).rules, Effort::quick));
  return all;
}

TEST(GlShape, SuitsARealGpu) {
  for (const Circuit& circuit : circuits()) {
    const KernelShape shape = gl::choose_shape(circuit, false, GlShape::gpu, Effort::thorough, {});
    EXPECT_EQ(shape.words, 1);
    EXPECT_TRUE(shape.group_size >= 64 && shape.group_size <= 256);
    EXPECT_TRUE(shape.depth == 1 || shape.carried_words(circuit, false) <= 100);
    const KernelShape rolling = gl::choose_shape(circuit, true, GlShape::gpu, Effort::thorough, {});
    EXPECT_TRUE(rolling.depth == 1 || rolling.carried_words(circuit, true) <= 100);
    EXPECT_TRUE(circuit.factions > 1 || shape.depth >= 4);
    for (const int side : {4096, 65'536}) {
      const BandLayout layout({side, side}, circuit.factions, 1 << 30);
      const gl::Strips strips = gl::cut_strips(shape, circuit.gate_count(), layout, 0, {});
      EXPECT_LE(strips.rows, 64);
      EXPECT_GE(strips.columns * (layout.rows(0) / strips.rows), 32'768);
      EXPECT_GE(strips.per_dispatch, 24'000);
      EXPECT_LE(strips.per_dispatch / shape.group_size, 65'535);
    }
  }
}

TEST(GlBands, ObeyTheBufferLimit) {
  constexpr std::int64_t least_promised = 1 << 24;
  for (const Size size : {Size{65'536, 65'536}, {1, max_side}, {500'000, 70}}) {
    const BandLayout layout(size, 31, least_promised);
    int rows = 0;
    for (int band = 0; band < layout.bands(); ++band) {
      EXPECT_LE(4 * layout.offset(layout.rows(band) + gl::halo_rows), least_promised);
      rows += layout.rows(band);
    }
    EXPECT_EQ(rows, size.height);
  }
  EXPECT_THAT(refusal([] {
                const BandLayout layout({max_side, 9}, 31, least_promised);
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
  std::vector<gl::ShaderSource> sources = {gl::fill_shader(),  gl::seam_shader(),     gl::wake_shader(),
                                           gl::rolls_shader(), gl::summary_shader(1), gl::summary_shader(31)};
  for (const Circuit& circuit : circuits()) {
    for (const GlShape kind : {GlShape::gpu, GlShape::software}) {
      for (const bool chance : {false, true}) {
        const KernelShape shape = gl::choose_shape(circuit, chance, kind, Effort::thorough, {});
        sources.push_back(gl::step_shader(circuit, shape, chance ? Edges::dead : Edges::wrap, chance));
      }
    }
  }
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
  for (const auto& [operations, most] : {std::pair{2e9, 8}, {0.0, 800}, {1e11, 3}}) {
    LazyFence::queued = LazyFence::done = 0;
    gl::Pacer<LazyFence> pacer;
    while (++LazyFence::queued < 5000) {
      pacer.queued(operations);
      ASSERT_LE(LazyFence::queued - LazyFence::done, most);
      ASSERT_GE(LazyFence::queued - LazyFence::done, std::min(LazyFence::queued, 3));
    }
  }
}

TEST(GlContext, LeavesAProgramsOwnWindowAlone) {
  const Outcome outcome = Folder().shell("source " WARLIFE_SOURCE "/tests/window.sh\n" WARLIFE_OWN_WINDOW);
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(outcome.out, "GLX: right cells, own context, own buffer\nEGL: right cells, own context, own buffer\n");
}

}  // namespace
}  // namespace warlife::test
