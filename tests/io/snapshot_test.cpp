#include <random>

#include "core/access.hpp"
#include "support/property.hpp"
#include "support/support.hpp"
#include "world/engines.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

const std::filesystem::path data = std::filesystem::path(WARLIFE_SOURCE) / "tests/data";

std::string csv_of(const World& world) {
  const Folder folder;
  save_history(world.history(), folder / "history.csv");
  return folder.read("history.csv");
}

TEST(Snapshot, Version1OpensWholeAndReplaysTheSame) {
  World world(load_scenario(data / "version1.wol"));
  EXPECT_EQ(world.generation(), 20);
  EXPECT_EQ(world.digest(), "0e342672a213b363");
  EXPECT_EQ(world.rules().faction(1).name, "Красный \"R\"");
  world.advance(20);
  EXPECT_EQ(world.digest(), "ce5ee8c58e431be4");
  World unbroken(load_scenario(data / "version1.toml"));
  unbroken.advance(40);
  EXPECT_EQ(csv_of(world), csv_of(unbroken));
  EXPECT_EQ(world.rules(), unbroken.rules());
}

TEST(Snapshot, Version2OpensWholeAndReplaysTheSame) {
  World world(load_scenario(data / "version2.wol"));
  EXPECT_EQ(world.centre(), (FarPoint{1000, -2000}));
  EXPECT_EQ(world.extent(), (Rect{-749, -749, 1517, 1510}));
  EXPECT_EQ(world.digest(), "4e095dc7481a8bef");
  world.advance(100);
  EXPECT_EQ(world.digest(), "265fc05d05b498d1");
}

TEST(Snapshot, Version3StillOpensAsATreeOrAsParts) {
  World tree(load_scenario(data / "version3.wol"));
  EXPECT_EQ(tree.generation(), 300'000'000);
  EXPECT_EQ(tree.history().count(0, max_generation), 35);
  tree.jump(300);
  EXPECT_EQ(populations(tree), Numbers{36 + 300'000'300 / 30 * 5});

  World parts(load_scenario(data / "version3-parts.wol"));
  parts.advance(100);
  EXPECT_EQ(parts.digest(), "265fc05d05b498d1");
}

TEST(Snapshot, ResumingOnOtherEnginesEqualsNeverStopping) {
  const Folder folder;
  World unbroken(load_scenario(data / "version1.toml"));
  save(unbroken, folder / "saved.wol");
  std::size_t turn = 0;
  for (const int steps : {3, 7, 19, 1, 4, 9}) {
    World world(load_scenario(folder / "saved.wol"), on(engine_kinds()[turn++ % 3]));
    world.advance(steps);
    save(world, folder / "saved.wol");
    unbroken.advance(steps);
    EXPECT_EQ(world.digest(), unbroken.digest());
    EXPECT_EQ(csv_of(world), csv_of(unbroken));
  }
}

TEST(Snapshot, HoldsManyChunksAndALongHistory) {
  const Folder folder;
  World wide(soup(rules_of({"B3/S23", "B3/S23", "B2/S"}), {5001, 4000}));
  save(wide, folder / "wide.wol");
  EXPECT_EQ(World(load_scenario(folder / "wide.wol")).digest(), wide.digest());

  World old(soup(rules_of({"B34/S23", "B34/S23", "B34/S23"}, Relation::ally), {32, 32}));
  old.write({}, all_cells(World(soup(rules_of({"B34/S23"}), {32, 32}))));
  old.advance(70'000);
  save(old, folder / "old.wol");
  EXPECT_EQ(rows_of(World(load_scenario(folder / "old.wol")).history()), rows_of(old.history()));
}

TEST(Snapshot, EveryTruncationAndEveryChangedByteIsRefused) {
  const Folder folder;
  std::filesystem::copy_file(data / "version1.wol", folder / "whole.wol");
  const std::string whole = folder.read("whole.wol");
  const auto why = [&](const std::string& bytes) {
    return refusal(
        [&] { const World world(load_scenario(folder.write("bad.wol", bytes)), on(EngineKind::reference)); });
  };
  for (std::size_t size = 1; size < whole.size(); ++size)
    ASSERT_THAT(why(whole.substr(0, size)), HasSubstr("bad.wol: truncated")) << size;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string bytes = whole;
    bytes[at] ^= 4;
    ASSERT_THAT(why(bytes), HasSubstr("bad.wol")) << at;
  }
  EXPECT_THAT(why(whole.substr(0, 8) + '\4' + whole.substr(9)), HasSubstr("version 4"));
}

TEST(History, StaysCompleteAcrossChunksErasAndTheTemporaryFile) {
  RuleSet rules = rules_of({"B3/S23", "B3/S23", "B3/S23"});
  std::mt19937_64 random;
  Numbers expected = {1, 2, 3};
  History history = Access::new_history(10, rules);
  Access::amend(history, rules, expected);
  for (int era = 0; era < 5; ++era) {
    Numbers rows(std::size_t{70'001} * rules.size());  // noise, so that it packs to more than stays in memory
    for (std::uint64_t& value : rows) value = random();
    Access::append(history, rows);
    expected.insert(expected.end(), rows.begin(), rows.end() - rules.size());
    rules.add("More " + std::to_string(era));
    const Numbers edited(rules.size(), era);
    Access::amend(history, rules, edited);
    expected.insert(expected.end(), edited.begin(), edited.end());
  }
  const History copy = history;
  Access::append(history, Numbers(80'000, 7));
  EXPECT_TRUE(rows_of(copy) == expected);
  Numbers part;
  history.visit(50'010, 50'011,
                [&](auto, const auto&, History::Row row) { part.insert(part.end(), row.begin(), row.end()); });
  EXPECT_EQ(part, Numbers(expected.begin() + 150'000, expected.begin() + 150'006));
}

Event any_event() {
  const auto maybe = [] { return any_int(0, 3) == 0; };
  const auto name = [] { return std::array{"F1", "F2", "F1", "F2", "f1", "A\x7f", "\"\\", ""}.at(any_int(0, 7)); };
  Event event;
  event.generation = any_int(0, 20) == 0 ? max_generation + 1 : 1;
  event.faction = name();
  if (maybe()) event.change = static_cast<Event::Change>(any_int(1, 2));
  if (maybe()) event.rule = parse_rule(any_of({"HighLife", "B2-a/S12"}));
  if (maybe()) event.name = name();
  if (maybe()) event.fill = Fill{0.5, Layout::mixed};
  if (maybe()) event.seed = 7;
  while (maybe()) event.treaties.push_back({"F1", maybe() ? name() : "F2", static_cast<Relation>(any_int(0, 2))});
  while (maybe())
    event.weights.push_back({"F2", maybe() ? name() : "F1", any_of<std::optional<double>>({-2, 0.5, 3, std::nullopt})});
  while (maybe())
    event.patterns.push_back({cells_of({"A.", ".B"}), {1, 1}, static_cast<Placement::Mode>(any_int(0, 2))});
  return event;
}

TEST(Snapshot, HoldsEveryEventThatAWorldAccepts) {
  const Folder folder;
  check_property(600, [&] {
    World world(soup(rules_of({"Life", "Life"}), {8, 8}), on(EngineKind::reference));
    try {
      world.schedule({any_event()});
    } catch (const InputError&) {
      return;
    }
    save(world, folder / "saved.wol");
    World reopened(load_scenario(folder / "saved.wol"), on(EngineKind::reference));
    world.advance(2);
    reopened.advance(2);
    RC_ASSERT(reopened.rules() == world.rules());
    RC_ASSERT(reopened.digest() == world.digest());
  });
}

}  // namespace
}  // namespace warlife::test
