#include "engine/cpu/store/plane_view.hpp"

#include "core/arithmetic.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/store/plane_view.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warlife::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls `visit(tag, word)` for columns that cover so many words: the widest vectors first, and single words last.
template <class Visitor>
HWY_INLINE void for_each_column(int words, Visitor visit) {
  int word = 0;
  const auto cover = [&](auto tag) HWY_ATTR {
    for (const auto lanes = static_cast<int>(hn::Lanes(tag)); word + lanes <= words; word += lanes) visit(tag, word);
  };
  cover(hn::CappedTag<std::uint64_t, 8>());
  cover(hn::CappedTag<std::uint64_t, 1>());
}

/// Finds the cells of one state in a view with so many planes.
template <int Planes>
struct InState {
  InState(const PlaneView& view, int state) : planes(view.planes) {
    for (int plane = 0; plane < Planes; ++plane) flips[plane] = has_bit(state, plane) ? 0 : ~std::uint64_t{0};
  }

  template <class Tag>
  HWY_INLINE auto operator()(Tag tag, std::int64_t at) const {
    auto cells = hn::Xor(hn::LoadU(tag, planes[0] + at), hn::Set(tag, flips[0]));
    for (int plane = 1; plane < Planes; ++plane)
      cells = hn::And(cells, hn::Xor(hn::LoadU(tag, planes[plane] + at), hn::Set(tag, flips[plane])));
    return cells;
  }

  std::array<std::uint64_t*, max_planes> planes;
  std::array<std::uint64_t, Planes> flips;
};

template <class Visitor>
HWY_INLINE void with_state(const PlaneView& view, int state, Visitor visit) {
  static_assert(max_planes == 5);
  switch (planes_of(view.palette)) {
    case 1: return visit(InState<1>(view, state));
    case 2: return visit(InState<2>(view, state));
    case 3: return visit(InState<3>(view, state));
    case 4: return visit(InState<4>(view, state));
    default: return visit(InState<5>(view, state));
  }
}

/// For each of the first words of a row, the cells that are in a state in any row. It stops early once the first and
/// the last 32 columns both have some.
void find_state(const PlaneView& view, int state, int words, int first_row, int end_row, std::uint64_t last_mask,
                std::uint64_t* found) {
  const std::int64_t stride = view.stride;
  with_state(view, state, [&](const auto in_state) HWY_ATTR {
    for (int top = first_row, end = std::min(end_row, top + 4); top < end_row; top = end, end = end_row) {
      for_each_column(words, [&](auto tag, int word) HWY_ATTR {
        auto cells = hn::LoadU(tag, found + word);
        for (int y = top; y < end; ++y) cells = hn::Or(cells, in_state(tag, y * stride + word));
        hn::StoreU(cells, tag, found + word);
      });
      found[words - 1] &= last_mask;
      if (found[0] << 32 != 0 && found[words - 1] >> 32 != 0) return;
    }
  });
}

void copy_rows(const std::uint64_t* from, std::int64_t from_stride, std::uint64_t* to, std::int64_t to_stride,
               int words, int rows) {
  for_each_column(words, [&](auto tag, int word) HWY_ATTR {
    for (int y = 0; y < rows; ++y)
      hn::StoreU(hn::LoadU(tag, from + y * from_stride + word), tag, to + y * to_stride + word);
  });
}

void add_state(const PlaneView& from, int state, std::uint64_t* to, std::int64_t to_stride, int words, int rows) {
  const std::int64_t stride = from.stride;
  with_state(from, state, [&](const auto in_state) HWY_ATTR {
    for_each_column(words, [&](auto tag, int word) HWY_ATTR {
      for (int y = 0; y < rows; ++y) {
        std::uint64_t* target = to + y * to_stride + word;
        hn::StoreU(hn::Or(hn::LoadU(tag, target), in_state(tag, y * stride + word)), tag, target);
      }
    });
  });
}

void add_differences(const std::uint64_t* first, std::int64_t first_stride, const std::uint64_t* second,
                     std::int64_t second_stride, int words, int top, int bottom, std::uint64_t* found) {
  for_each_column(words, [&](auto tag, int word) HWY_ATTR {
    auto cells = hn::LoadU(tag, found + word);
    for (int y = top; y < bottom; ++y) {
      cells = hn::Or(cells, hn::Xor(hn::LoadU(tag, first + y * first_stride + word),
                                    hn::LoadU(tag, second + y * second_stride + word)));
    }
    hn::StoreU(cells, tag, found + word);
  });
}

}  // namespace warlife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warlife::cpu {

HWY_EXPORT(find_state);
HWY_EXPORT(copy_rows);
HWY_EXPORT(add_state);
HWY_EXPORT(add_differences);

/// With a stride of 0, it is an empty plane.
constexpr TileRow zeros{};

PlaneView PlaneView::of(Patch& cells, FactionSet palette) {
  PlaneView view{palette, {}, std::int64_t{Planes::count(cells)} * Planes::row_words(cells)};
  for (int plane = 0; plane < planes_of(palette); ++plane) view.planes[plane] = Planes::row(cells, 0, plane);
  return view;
}

PlaneView PlaneView::moved(int words, int rows) const {
  PlaneView view = *this;
  for (std::uint64_t*& plane : view.planes) plane = plane == nullptr ? nullptr : plane + rows * stride + words;
  return view;
}

Presence PlaneView::presence(Size size, int side_rows) const {
  const int words = ceil_div(size.width, 64);
  Presence present;
  // Notes a faction that is in these rows, and returns its bit if it is.
  const auto look = [&](int state, int faction, int top, int rows) -> FactionSet {
    if (rows <= 0) return 0;
    TileRow found{};
    HWY_DYNAMIC_DISPATCH(find_state)
    (*this, state, words, top, top + rows, low_bits(size.width - 64 * (words - 1)), found.data());
    std::uint64_t anywhere = 0;
    for (const std::uint64_t cells : found) anywhere |= cells;
    if (anywhere == 0) return 0;
    present.anywhere |= 1U << faction;
    if (found[0] << 32 != 0) present.at_west |= 1U << faction;
    if (size.width % 64 != 0 || found[words - 1] >> 32 != 0) present.at_east |= 1U << faction;
    return 1U << faction;
  };
  for_each_faction(palette, [&](int state, int faction) {
    // A lone faction is mostly everywhere.
    if (std::has_single_bit(palette) || size.height < 2 * side_rows) {
      present.at_south = present.at_north |= look(state, faction, 0, size.height);
      return;
    }
    present.at_north |= look(state, faction, 0, side_rows);
    present.at_south |= look(state, faction, size.height - side_rows, side_rows);
    if (!has_bit(present.at_west & present.at_east, faction))
      look(state, faction, side_rows, size.height - 2 * side_rows);
  });
  return present;
}

TileRow differences(const PlaneView& first, const PlaneView& second, int words, int top, int bottom) {
  if (first.palette == 0 && second.palette != 0) return differences(second, first, words, top, bottom);
  const bool has_second = second.palette != 0;
  TileRow found{};
  for (int plane = 0, count = planes_of(first.palette); plane < count; ++plane) {
    HWY_DYNAMIC_DISPATCH(add_differences)
    (first.planes[plane], first.stride, has_second ? second.planes[plane] : zeros.data(),
     has_second ? second.stride : 0, words, top, bottom, found.data());
  }
  return found;
}

void recode(const PlaneView& from, const PlaneView& to, int words, int rows) {
  if (from.palette == to.palette && std::has_single_bit(from.palette))
    return HWY_DYNAMIC_DISPATCH(copy_rows)(from.planes[0], from.stride, to.planes[0], to.stride, words, rows);

  // Sets of states have bit k for state k. These are the states that have each plane's bit.
  constexpr std::array<std::uint32_t, max_planes> with_bit = {0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00,
                                                              0xffff0000};

  // For each plane of the target, the states of the source that set its bit.
  std::uint32_t shared = 0;
  std::array<std::uint32_t, max_planes> setting{};
  for_each_faction(from.palette, [&](int state, int faction) {
    if (!has_bit(to.palette, faction)) return;
    shared |= 1U << state;
    const int new_state = state_in(to.palette, faction);
    for (int plane = 0; plane < max_planes; ++plane) setting[plane] |= (new_state >> plane & 1U) << state;
  });

  const int from_planes = planes_of(from.palette);
  for (int plane = 0, count = planes_of(to.palette); plane < count; ++plane) {
    // Mostly the plane is empty, or is one of the source's as it stands.
    int same = 0;
    while (same < from_planes && (with_bit[same] & shared) != setting[plane]) ++same;
    if (setting[plane] != 0 && same < from_planes) {
      HWY_DYNAMIC_DISPATCH(copy_rows)(from.planes[same], from.stride, to.planes[plane], to.stride, words, rows);
      continue;
    }
    HWY_DYNAMIC_DISPATCH(copy_rows)(zeros.data(), 0, to.planes[plane], to.stride, words, rows);
    for (std::uint32_t states = setting[plane]; states != 0; states &= states - 1)
      HWY_DYNAMIC_DISPATCH(add_state)(from, std::countr_zero(states), to.planes[plane], to.stride, words, rows);
  }
}

}  // namespace warlife::cpu
#endif
