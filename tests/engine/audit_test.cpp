// A bug in the cpu engine, played by spoiling a cell, must end the run; and on no engine may wrong cells replace a
// file.

#include "engine/cpu/codegen/column_kernel.hpp"
#include "support/support.hpp"
#include "world/world_access.hpp"

namespace warlife::test {
namespace {

auto fails_its_audit() { return testing::ThrowsMessage<RunError>(testing::HasSubstr("failed its audit")); }

World world_with(const Scenario& scenario, EngineKind kind, const Tuning& tuning) {
  const auto source = [tuning](const WorldParams& params, const EngineOptions& options) {
    return make_engine(params, options, tuning);
  };
  return WorldAccess::make(scenario, EngineChoice{{kind, "", 1}}, source);
}

/// Two enemies in the lower half of a world of a million cells, which is 16 blocks.
Scenario half_empty_war() {
  Scenario scenario = soup(rules_of({"B34/S23", "B34/S23"}, Relation::enemy), {2048, 200});
  scenario.fill = Fill{0.4, Layout::stripes};
  const Patch cells = all_cells(World(scenario, on(EngineKind::cpu)));
  scenario.size.height = 512;
  scenario.fill.reset();
  scenario.patterns.push_back({cells, Point{0, 312}});
  return scenario;
}

Tuning always_audited() {
  Tuning tuning;
  tuning.audit_share = 1e9;
  tuning.depth = 2;
  tuning.block_tiles = {1, 2};
  return tuning;
}

TEST(CpuAudit, FindsOneWrongCellWhereFaultsLie) {
  // A window is 1/2,000 of this world, and these 10 passes have 200: drawn evenly, they would miss nine faults in ten.
  for (const InstructionSet instructions : cpu::supported_instruction_sets()) {
    // In empty space at the west side of a block, and among life at the corner of one.
    for (const Point wrong : {Point{512, 270}, Point{1536, 384}}) {
      Tuning tuning = always_audited();
      tuning.instructions = instructions;
      tuning.on_block = [=](Rect block) {
        return block.contains({wrong.x, wrong.y, 1, 1}) ? std::optional(wrong) : std::nullopt;
      };
      World world = world_with(half_empty_war(), EngineKind::cpu, tuning);
      EXPECT_THAT([&] { world.advance(20); }, fails_its_audit()) << to_string(instructions) << " at " << wrong.x;
    }
  }
}

TEST(CpuAudit, PassesASoundWorld) {
  World world = world_with(half_empty_war(), EngineKind::cpu, always_audited());
  EXPECT_NO_THROW(world.advance(20));
}

class AuditBeforeSaving : public testing::TestWithParam<EngineKind> {
 protected:
  /// It goes wrong from generation 40 on, and has no time for audits of its own.
  World failing_world(Seconds slice = Seconds(0.02)) {
    Tuning tuning;
    tuning.effort = Effort::quick;
    tuning.audit_share = 1e-12;
    tuning.depth = 1;
    tuning.slice = slice;
    tuning.block_tiles = {1, 1};
    tuning.strip_rows = 16;
    tuning.strips_per_dispatch = 4;
    tuning.on_block = [this](Rect block) { return is_failing ? std::optional(block.corner()) : std::nullopt; };
    tuning.on_shader = [](std::string_view name, std::string& text) {
      const std::string right = "Words words) {";
      if (name == "step")
        text.insert(text.find(right) + right.size(), "if (u_pass > 42) words.word[0] = ~words.word[0];");
    };
    World world = world_with(soup(rules_of({"Life"}), {64, 256}), GetParam(), tuning);
    world.advance(40);
    save(world, folder / "night.wol");
    checkpoint = folder.read("night.wol");
    is_failing = true;
    return world;
  }

  void expect_checkpoint_to_stand(const World& world) {
    for (const char* file : {"night.wol", "night.wol", "picture.png"})
      EXPECT_THAT([&] { save(world, folder / file); }, fails_its_audit());
    EXPECT_EQ(folder.list(), std::vector<std::string>{"night.wol"});
    EXPECT_EQ(folder.read("night.wol"), checkpoint);
  }

  Folder folder;
  std::string checkpoint;
  bool is_failing = false;
};

INSTANTIATE_TEST_SUITE_P(Engines, AuditBeforeSaving, testing::Values(EngineKind::cpu, EngineKind::gl),
                         [](const auto& kind) { return std::string(to_string(kind.param)); });

TEST_P(AuditBeforeSaving, KeepsTheLastGoodFile) {
  World world = failing_world();
  world.advance(3);
  expect_checkpoint_to_stand(world);
}

TEST_P(AuditBeforeSaving, DoesSoAfterAnEdit) {
  World world = failing_world();
  world.advance(3);
  world.write({20, 100}, cells_of({"AAA"}));
  RuleSet rules = world.rules();
  rules.faction(1).rule = parse_rule("B2/S");
  world.set_rules(rules);
  expect_checkpoint_to_stand(world);
}

TEST_P(AuditBeforeSaving, DoesSoAfterAnInterruption) {
  World world = failing_world(Seconds(0));
  std::int64_t seen = 0;
  world.advance(100, [&] { return std::exchange(seen, world.generation()) < 43 || seen > 43; });
  EXPECT_EQ(world.generation(), 43);
  expect_checkpoint_to_stand(world);
}

}  // namespace
}  // namespace warlife::test
