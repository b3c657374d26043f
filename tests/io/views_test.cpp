#include <set>

#include "io/media/colours.hpp"
#include "io/media/majority.hpp"
#include "io/media/painter.hpp"
#include "io/values.hpp"
#include "support/property.hpp"
#include "support/support.hpp"
#include "world/ground.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

/// Two factions whose cells never change.
World frozen_world() {
  return World(scenario_of(rules_of({"B/S012345678", "B/S012345678"}, Relation::ally), {64, 32}, {"."}));
}

void paint_square(World& world, int column, int faction) {
  Patch cells({16, 16}, 2);
  for (int y = 0; y < 16; ++y) cells.set_run(0, y, 16, faction);
  world.write({16 * column, 0}, cells);
}

struct Pixel {
  int faction = 0;
  int shade = 0;

  bool operator==(const Pixel&) const = default;
};

/// The faction and the shade at a place in the world's next picture.
Pixel painted(Painter& painter, const World& world, Point pixel, int scale = 1, Rect cells = {0, 0, 64, 32},
              const Aids& aids = {}) {
  const Picture picture = painter.paint(world, {&cells, 1}, scale, aids).front();
  const int entry = picture.pixels.at(pixel.y * picture.size.width + pixel.x);
  const int shades = shades_for(world.rules(), painter.view);
  return entry == 0 ? Pixel{} : Pixel{(entry - 1) / shades + 1, (entry - 1) % shades};
}

TEST(Ground, IsThePlainCountOfEachSquare) {
  for (const EngineKind kind : {EngineKind::reference, EngineKind::cpu, EngineKind::gl}) {
    const World world(soup(rules_of({"B3/S23", "B3/S23", "B3/S23"}), {150, 70}, 0.02), on(kind));
    const Patch cells = all_cells(world);
    const Ground ground = ground_of(world, {20, 5, 130, 65});
    ASSERT_EQ(ground.cells, (Rect{16, 0, 134, 70}));
    for (int index = 0; index < ground.size.area(); ++index) {
      const Point square{index % ground.size.width, index / ground.size.width};
      std::array<int, 4> counts{};
      for (int y = 16 * square.y; y < std::min(70, 16 * square.y + 16); ++y) {
        for (int x = 16 * square.x + 16; x < std::min(150, 16 * square.x + 32); ++x) ++counts.at(cells.get(x, y));
      }
      counts[0] = 0;
      const auto most = std::ranges::max_element(counts);
      EXPECT_EQ(ground.holders[index], std::ranges::count(counts, *most) == 1 ? most - counts.begin() : 0);
    }
  }
}

TEST(Views, ATrailFadesAndIsForgottenOnGoingBack) {
  World world = frozen_world();
  Painter painter;
  painter.view = View::trails;
  paint_square(world, 0, 2);
  EXPECT_EQ(painted(painter, world, {5, 5}), (Pixel{2, 31}));
  paint_square(world, 0, 0);
  EXPECT_EQ(painted(painter, world, {5, 5}), (Pixel{2, 15}));
  for (int count = 0; count < 32; ++count, painted(painter, world, {})) world.advance(1);
  EXPECT_EQ(painted(painter, world, {1, 1}, 1, {4, 4, 20, 20}), (Pixel{2, 7})) << "it outlasts a pan";
  EXPECT_EQ(painted(painter, frozen_world(), {5, 5}), Pixel{});
}

TEST(Views, AgeDimsWhatHasLongBeenHeld) {
  for (const int scale : {1, 4, 16}) {
    World world = frozen_world();
    Painter painter;
    painter.view = View::age;
    paint_square(world, 0, 1);
    const int young = painted(painter, world, {}, scale).shade;
    world.advance(100);
    EXPECT_LT(painted(painter, world, {}, scale).shade, young);
    paint_square(world, 0, 2);
    EXPECT_EQ(painted(painter, world, {}, scale), (Pixel{2, young}));
  }
}

TEST(Views, WhatWasInViewAgesWhileItIsNot) {
  World world = frozen_world();
  Painter painter;
  painter.view = View::trails;
  constexpr Rect left{0, 0, 16, 16};
  paint_square(world, 0, 2);
  painted(painter, world, {}, 1, left);
  paint_square(world, 0, 0);
  EXPECT_EQ(painted(painter, world, {5, 5}, 1, left), (Pixel{2, 15}));
  for (int count = 0; count < 32; ++count, painted(painter, world, {}, 1, {16 + count, 0, 16, 16})) world.advance(1);
  EXPECT_EQ(painted(painter, world, {5, 5}, 1, left), (Pixel{2, 7}));
}

TEST(Views, AConquestOutOfViewIsKnownFromTheWholeWorld) {
  for (const int scale : {1, 4, 8}) {
    World world = frozen_world();
    Painter painter;
    Painter whole;
    Painter witness;
    painter.view = whole.view = witness.view = View::conquest;
    const Aids aids{.whole = &whole};
    paint_square(world, 0, 1);
    paint_square(world, 1, 1);
    for (int generation = 0; generation < 100; ++generation) {
      world.advance(1);
      if (generation == 20) paint_square(world, 0, 2);
      painted(painter, world, {}, scale, {48, 0, 16, 16}, aids);
      painted(whole, world, {}, 4);
      painted(witness, world, {}, scale);
    }
    const Point taken{scale == 1 ? 4 : 1, 0};
    const Pixel expected = painted(witness, world, taken, scale);
    EXPECT_GT(expected.shade, 8) << scale;
    EXPECT_EQ(painted(painter, world, taken, scale, {0, 0, 32, 16}, aids), expected) << scale;
    EXPECT_LT(painted(painter, world, {24 / scale, 1}, scale, {0, 0, 32, 16}, aids).shade, 8) << scale;
  }
}

TEST(Views, AConquestSinceTheLastPictureOfTheWholeWorldLeavesNoGap) {
  World world = frozen_world();
  Painter painter;
  Painter whole;
  painter.view = whole.view = View::conquest;
  paint_square(world, 0, 1);
  painted(whole, world, {}, 4);
  world.advance(10);
  paint_square(world, 0, 2);
  painted(painter, world, {}, 1, {48, 0, 16, 16});
  const Pixel taken = painted(painter, world, {5, 5}, 1, {0, 0, 32, 16}, {.whole = &whole});
  EXPECT_EQ(taken.faction, 2);
  EXPECT_GT(taken.shade, 24);
}

TEST(Views, FightingGlowsOnlyBetweenTheTerritoriesOfFoesThatMove) {
  // The column of each pixel that glows.
  const auto glow = [](const char* rule, Relation relation, Layout layout) {
    Scenario scenario = soup(rules_of({rule, rule}, relation), {512, 256});
    scenario.fill->layout = layout;
    World world(scenario);
    world.advance(30);
    const Rect cells = Rect::of(world.size());
    const Picture picture = Painter().paint(world, {&cells, 1}, 8, {.marks_fighting = true}).front();
    std::multiset<int> columns;
    for (int pixel = 0; pixel < picture.size.area(); ++pixel) {
      const Colour colour = picture.palette.at(picture.pixels[pixel]);
      if (std::min({colour.red, colour.green, colour.blue}) > 160) columns.insert(pixel % picture.size.width);
    }
    return columns;
  };
  const std::multiset<int> front = glow("B34/S23", Relation::enemy, Layout::stripes);
  EXPECT_GT(front.size(), 32);
  EXPECT_THAT(front, testing::Each(testing::AllOf(testing::Gt(28), testing::Lt(35))));
  EXPECT_THAT(glow("B34/S23", Relation::ally, Layout::stripes), testing::IsEmpty());
  EXPECT_THAT(glow("B/S012345678", Relation::enemy, Layout::stripes), testing::IsEmpty());
  EXPECT_LT(glow("B34/S23", Relation::enemy, Layout::mixed).size(), 64 * 32 / 20);
}

TEST(Views, AFrontIsOnlyWhereTwoFactionsMeet) {
  World world = frozen_world();
  Painter painter;
  painter.view = View::fronts;
  paint_square(world, 0, 1);
  paint_square(world, 1, 2);
  for (const int scale : {1, 2, 8, 16}) {
    EXPECT_EQ(painted(painter, world, {15 / scale, 0}, scale), (Pixel{1, 31})) << scale;
    EXPECT_EQ(painted(painter, world, {(15 + scale) / scale, 0}, scale), (Pixel{2, 31})) << scale;
  }
  EXPECT_LT(painted(painter, world, {31, 5}).shade, 31);
}

TEST(Views, FrontsFollowBandsThatAreNarrowerThanASquareOfGround) {
  World world = frozen_world();
  Patch bands({64, 32}, 2);
  for (int cell = 0; cell < 64 * 32; ++cell) bands.set(cell % 64, cell / 64, 1 + cell % 64 / 6 % 2);
  world.write({}, bands);
  Painter painter;
  painter.view = View::fronts;
  for (int x = 6; x < 54; ++x) {
    const Pixel pixel = painted(painter, world, {x, 16});
    EXPECT_EQ(pixel.faction, bands.get(x, 16));
    EXPECT_EQ(pixel.shade == 31, x % 6 == 0 || x % 6 == 5) << x;
  }
}

TEST(Views, AMajorityIsThePlainCountAroundEachPixel) {
  check_property(40, [] {
    const Size size{any_int(1, 40), any_int(1, 20)};
    const int reach = any_int(0, max_majority_reach);
    const int most = any_int(1, 3);
    std::vector<std::uint8_t> states(size.area());
    for (std::uint8_t& state : states) state = static_cast<std::uint8_t>(any_int(0, most));
    const std::vector<std::uint8_t> found = majorities(states, size, 3, reach);
    for (int pixel = 0; pixel < size.area(); ++pixel) {
      std::array<int, 4> counts{};
      for (int other = 0; other < size.area(); ++other) {
        const int apart = std::max(std::abs(other % size.width - pixel % size.width),
                                   std::abs(other / size.width - pixel / size.width));
        if (apart <= reach && states[other] != 0) ++counts.at(states[other]);
      }
      RC_ASSERT(found[pixel] == std::ranges::max_element(counts) - counts.begin());
    }
  });
}

TEST(Views, ALegendHasLettersOfOtherLanguages) {
  Lettering lettering = legend_lettering({64, 64});
  std::set<std::vector<std::uint8_t>> drawn;
  for (const char* name : {"Gr?n", "Grün", "Grun", "Grжn"}) {
    Picture picture{{1, 1}, {{0, 0, 0}, {255, 255, 255}}, {0}};
    add_legend(picture, {name, {}, "", "", {}}, lettering);
    drawn.insert(picture.pixels);
  }
  EXPECT_EQ(drawn.size(), 4);
}

TEST(Views, ConquestNamesWinnerAndLoserAndIgnoresEmptyLand) {
  World world = frozen_world();
  Painter painter;
  painter.view = View::conquest;
  paint_square(world, 0, 1);
  painted(painter, world, {});
  world.advance(1);
  paint_square(world, 0, 2);
  paint_square(world, 1, 1);
  EXPECT_EQ(painted(painter, world, {4, 0}), (Pixel{2, 31}));
  EXPECT_EQ(painted(painter, world, {0, 0}), (Pixel{1, 31})) << "a stripe";
  ASSERT_EQ(painter.legend().keys.size(), 1);
  EXPECT_EQ(painter.legend().keys[0].text, "F2 from F1 100%");
}

TEST(Views, EveryViewAndThemeFitsAPaletteWithAnyFactionsAndScale) {
  Lettering lettering = legend_lettering({64, 64});
  for (const int factions : {1, 7, 9, 15, 31}) {
    World world(soup(rules_of(std::vector<std::string>(factions, "B34/S23"), Relation::enemy), {70, 45}),
                on(EngineKind::reference));
    for (int number = 0; number < 20; ++number) {
      Painter painter;
      painter.view = static_cast<View>(number % 5);
      painter.theme = static_cast<Theme>(number / 5);
      const Rect cells{3, 2, 60, 41};
      for (const int scale : {1, 1, 5, 5, 17, 64}) {
        Picture picture = painter.paint(world, {&cells, 1}, scale).front();
        if (painter.view != View::factions) add_legend(picture, painter.legend(), lettering);
        ASSERT_LE(picture.palette.size(), 256);
        ASSERT_LT(std::ranges::max(picture.pixels), picture.palette.size());
        if (number < 5) world.advance(1);
      }
    }
    std::set<std::string> colours;
    for (const Colour colour : themed(Theme::colour_blind, world.rules())) colours.insert(to_string(colour));
    EXPECT_EQ(colours.size(), factions);
  }
}

TEST(Views, RunDrawsThemInPicturesAndVideos) {
  const Folder folder;
  const Outcome outcome = folder.shell(R"(set -e
    size() { ffprobe -v error -show_entries stream=width,height -of csv=p=0 "$1"; }
    run() { warlife run spirals --size 400x100 --generations 60 "$@" >/dev/null 2>&1; }
    run --view conquest --output a.png --output a.gif --output a.mp4; size a.png; size a.gif; size a.mp4
    run --view trails --theme paper --no-legend --output b.png; size b.png
    run --view trails --theme paper --no-legend --frame-every 60 --output c.png; cmp -s b.png c.png || echo differ)");
  EXPECT_EQ(outcome.out, "400,146\n400,146\n400,146\n400,100\ndiffer\n") << outcome.errors;
  EXPECT_THAT(folder.shell("warlife run --view trial").errors, HasSubstr("trails"));
}

TEST(Presentation, IsReadFromAScenarioAndKeptInASnapshot) {
  const Folder folder;
  const std::string start = "size = 64\nfaction = {name = 'Red'}\n[view]\n";
  const Scenario scenario =
      load_scenario(folder.write("a.toml", start + "speed = 2.5\nat = [3, 4]\nzoom = '1/8'\nshow = 'age'"));
  EXPECT_EQ(scenario.presentation, (Presentation{2.5, Point{3, 4}, 0.125, false, View::age}));
  for (const Presentation& saved : {scenario.presentation, Presentation{0, {}, {}, true}, Presentation{}}) {
    SaveOptions options;
    options.presentation = saved;
    save(World(scenario), folder / "a.wol", options);
    EXPECT_EQ(load_scenario(folder / "a.wol").presentation, saved);
  }
  EXPECT_THAT(refusal([&] { load_scenario(folder.write("b.toml", start + "speed = -1")); }), HasSubstr("b.toml:4"));
}

}  // namespace
}  // namespace warlife::test
