// A sparse patch is held against a plain one.

#include "core/cells/rectangles.hpp"
#include "core/cells/sparse.hpp"
#include "support/property.hpp"
#include "support/support.hpp"

namespace warlife::test {
namespace {

/// A few runs and a repeated motif, so that some nodes are empty and some are shared.
Patch any_sparse_cells() {
  const int factions = any_of({1, 1, 3, 6, 31});
  Patch cells({any_of({1, 16, 33, any_int(1, 700)}), any_of({1, 16, 17, any_int(1, 300)})}, factions);
  const auto [width, height] = cells.size();
  for (int runs = any_int(0, 30); runs > 0; --runs) {
    const int x = any_int(0, width - 1);
    cells.set_run(x, any_int(0, height - 1), any_int(1, std::min(90, width - x)), any_int(1, factions));
  }
  for (int index = 0, count = any_of({0, width * height / 2}); index < count; ++index) {
    if (index % width % 8 == 3 && index / width % 4 == 1) cells.set(index % width, index / width, 1);
  }
  return cells;
}

TEST(SparsePatches, HoldAndChangeCellsAsPatchesDo) {
  check_property(150, [] {
    const Patch plain = any_sparse_cells();
    const SparsePatch sparse = plain;
    RC_ASSERT(sparse.read() == plain);
    RC_ASSERT(sparse.highest_state() == plain.highest_state());
    RC_ASSERT(living_box(sparse) == living_box(plain));
    RC_ASSERT(read_tree(tree_bytes(sparse)).read() == plain);

    const Symmetry symmetry{any_int(0, 1) == 1, any_int(0, 1) == 1, any_int(0, 1) == 1};
    RC_ASSERT(transformed(sparse, symmetry).read() == transformed(plain, symmetry));
    std::vector<int> states(plain.capacity() + 1);
    for (int& state : states) state = any_int(0, 9);
    RC_ASSERT(renumbered(sparse, states).read() == renumbered(plain, states));

    const Rect rect{any_int(-40, 300), any_int(-40, 100), any_int(1, 500), any_int(1, 200)};
    Patch expected(rect.size(), plain.capacity());
    if (const Rect common = intersection(rect, Rect::of(plain.size())); !common.empty())
      copy_cells(plain, common, expected, {common.x - rect.x, common.y - rect.y});
    RC_ASSERT(crop(sparse, rect).read() == expected);
    RC_ASSERT(crop(sparse, rect) == SparsePatch(expected));
    RC_ASSERT((crop(sparse, Rect::of(plain.size())) == recoloured(sparse, 1)) == (plain.highest_state() <= 1));
  });
}

TEST(SparsePatches, TakeMemoryForTheirCellsAlone) {
  SparseBuilder builder(2);
  builder.set_run({0, 0}, 3, 1);
  builder.set_run({max_range - 2, max_range - 1}, 2, 2);
  const SparsePatch corners = std::move(builder).finish({max_range, max_range});
  EXPECT_LT(bytes_in(corners), 4096);
  EXPECT_EQ(population_of(corners), 5);
  EXPECT_EQ(transformed(corners, {true, true, false}).get(0, max_range - 2), 2);
  EXPECT_EQ(occupied_plots(corners).size(), 2);
  EXPECT_THROW((void)corners.get(max_range, 0), std::out_of_range);
}

TEST(SparsePatches, RefuseDamagedBytesOrStayWithinTheirSize) {
  const std::string sound = tree_bytes(crop(SparsePatch(cells_of({"AB", ".C"})), {-40, -3, 70, 20}));
  for (std::size_t at = 0; at < sound.size(); ++at) {
    EXPECT_THAT(refusal([&] { read_tree(sound.substr(0, at)); }), testing::HasSubstr("damaged"));
    std::string bytes = sound;
    bytes[at] = '\x83';
    try {
      const SparsePatch cells = read_tree(bytes);
      EXPECT_TRUE(Rect::of(cells.size()).contains(living_box(cells))) << at;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("damaged"));
    }
  }
}

}  // namespace
}  // namespace warlife::test
