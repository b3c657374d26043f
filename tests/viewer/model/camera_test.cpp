#include "viewer/model/camera.hpp"

#include <cmath>

#include "support/property.hpp"
#include "support/support.hpp"
#include "viewer/model/watch/map.hpp"

namespace warlife::test {
namespace {

using namespace viewer;

Camera camera_of(Size size, Edges edges = Edges::wrap) {
  Camera camera;
  camera.set_viewport({10, 60, 901, 550});
  camera.set_world(size, edges);
  camera.fit(Rect::of(size));
  return camera;
}

void settle(Camera& camera) {
  while (camera.is_moving()) camera.animate(0.016);
}

TEST(Camera, ZoomKeepsTheCellUnderThePointer) {
  Camera camera = camera_of({max_side, max_side});
  const Place pointer{700, 123};
  for (int step = 0; step < 60; ++step) {
    const Place before = camera.to_world(pointer);
    const double zoom = camera.zoom();
    camera.zoom_by(1.4, pointer);
    settle(camera);
    EXPECT_NEAR(camera.to_world(pointer).x, before.x, 1 / zoom);
    EXPECT_NEAR(camera.to_world(pointer).y, before.y, 1 / zoom);
  }
  EXPECT_EQ(camera.zoom(), max_zoom);
}

TEST(Camera, EveryNotchOfTheWheelZooms) {
  Camera camera = camera_of({4096, 4096});
  camera.set_zoom(1);
  std::vector<double> zooms;
  for (const double notches : {1, 1, 1, 1, -1, -1, -1, -1}) {
    camera.zoom_by(std::pow(2, notches / 2));
    settle(camera);
    zooms.push_back(camera.zoom());
  }
  EXPECT_THAT(zooms, testing::ElementsAre(2, 3, 4, 6, 4, 3, 2, 1));
}

TEST(Camera, CellsAreEvenAndEveryPixelOfOneHitsIt) {
  check_property(200, [] {
    Camera camera = camera_of({max_side, max_side});
    camera.go_to({max_side - any_int(0, 900) / 7.0, max_side - any_int(0, 900) / 7.0});
    camera.set_zoom(1 + any_int(0, 3000) / 11.0);
    const Point cell = camera.cell_at({1.0 * any_int(10, 900), 1.0 * any_int(60, 600)});
    const Place low = camera.to_screen({1.0 * cell.x, 1.0 * cell.y});
    RC_ASSERT(low.x == std::round(low.x) && low.y == std::round(low.y) && camera.zoom() == std::round(camera.zoom()));
    RC_ASSERT(camera.cell_at(low) == cell);
    RC_ASSERT(camera.cell_at(low + Place{0.99, 0.99} + Place{1, 1} * (camera.zoom() - 1)) == cell);
    RC_ASSERT((camera.cell_at(low - Place{0.01, 0.01}) == Point{cell.x - 1, cell.y - 1}));
  });
}

TEST(Camera, PansAcrossTheSeamButNotPastADeadEdge) {
  Camera torus = camera_of({100, 100});
  torus.set_zoom(10);
  torus.pan({530, -520});
  EXPECT_EQ(torus.centre(), (Point{97, 2}));
  EXPECT_EQ(torus.unwrapped({98, 1}), (Point{-2, 101}));
  EXPECT_EQ(torus.wrapped({-2, 101}), (Point{98, 1}));
  torus.set_zoom(1);
  EXPECT_EQ(torus.visible().size(), (Size{100, 100}));

  Camera bounded = camera_of({100, 100}, Edges::dead);
  bounded.pan({1e6, -1e6});
  EXPECT_EQ(bounded.centre(), (Point{0, 99}));
  EXPECT_EQ(bounded.wrapped({-1, 0}), std::nullopt);
}

TEST(Camera, FitShowsTheWholeWorld) {
  for (const Size size : {Size{1, 1}, {7, 300}, {4096, 4096}, {max_side, 3}})
    EXPECT_EQ(camera_of(size, Edges::dead).visible(), Rect::of(size));
}

TEST(Map, ShowsTheLeaderAndALoneGlider) {
  RuleSet rules = rules_of({"B3/S23", "B3/S23"});
  rules.faction(2).colour = {0, 0, 255};
  World world(scenario_of(rules, {5000, 3000}, {".B..", "..BA", "BBB."}, {2100, 1100}));
  Painter painter;
  const Map map = draw_map(world, Rect::of(world.size()), 1024, painter);
  ASSERT_EQ(map.pieces.at(0).size, (Size{5, 3}));
  const auto& texels = map.pieces[0].texels;
  EXPECT_EQ(std::ranges::count(texels, texels[0]), 14);
  EXPECT_GT(texels[7] >> 16 & 0xff, 0x60);
  EXPECT_LT(texels[7] & 0xff, 0x10);
  EXPECT_EQ(map.living, (Rect{2048, 1024, 1024, 1024}));
}

TEST(Map, ComesInPiecesAtTheSeams) {
  World world(scenario_of(rules_of({"B3/S23"}), {1001, 1001}, {"AA......", "AA...AAA"}, {0, 1}));
  world.advance(1);
  Painter painter;
  const Map map = draw_map(world, {-10, -10, 30, 30}, 4, painter);
  ASSERT_EQ(map.pieces.size(), 4);
  EXPECT_EQ(map.pieces[0].cells, (Rect{988, 988, 13, 13}));
  EXPECT_EQ(map.living, (Rect{0, 0, 8, 4}));
}

TEST(Camera, AFittedWorldStaysFittedUntilItIsMoved) {
  Camera camera;
  camera.set_world({100, 100}, Edges::wrap);
  camera.set_viewport({0, 0, 420, 420});
  camera.fit({0, 0, 100, 100});
  camera.set_viewport({0, 0, 900, 830});
  EXPECT_EQ(camera.zoom(), 8);
  camera.cover({0, 0, 100, 100});
  camera.set_viewport({0, 50, 1650, 500});
  EXPECT_EQ(camera.zoom(), 17);
  camera.pan({1, 0});
  camera.set_viewport({0, 0, 420, 420});
  EXPECT_EQ(camera.zoom(), 17);
}

TEST(Camera, GlidesTheShortWayOverASeam) {
  Camera camera;
  camera.set_world({1000, 1000}, Edges::wrap);
  camera.set_viewport({0, 0, 400, 400});
  camera.go_to({995.5, 10.5});
  camera.glide_to({5.6, 10.5});
  for (int frame = 0; frame < 100; ++frame) {
    camera.animate(0.03);
    EXPECT_LE(wrap(camera.centre().x - 995, 1000), 10);
  }
  EXPECT_FALSE(camera.is_moving());
  EXPECT_EQ(camera.centre(), (Point{5, 10}));
}

}  // namespace
}  // namespace warlife::test
