// Within one square each draw depends on the gap before it, but squares are independent. So a few hundred squares are
// walked together: Philox makes one draw for each in vectors, and those that have reached their end drop out.
//
// A draw's gap is the greatest one whose threshold is above it. In a small square the thresholds fall by far more than
// their rounding, so a table by the draw's top bits gives the gap or nearly, and a comparison or two settle it.

#include "engine/cpu/chance/vector_rolls.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "core/arithmetic.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/chance/vector_rolls.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warlife::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Replaces each place, which is x in its low half and y in its high half, by the low 64 bits of random_block() there.
/// It works in whole vectors, up to 16 words past `count`. A 32-bit word of Philox lies in the low half of a lane.
void philox_draws(std::uint64_t seed, std::uint64_t index_and_stream, const std::uint64_t* places, int count,
                  std::uint64_t* draws) {
  const hn::CappedTag<std::uint64_t, 8> wide;
  using Lanes = hn::Vec<decltype(wide)>;
  const auto times = [&](Lanes word, std::uint32_t factor) HWY_ATTR {
#if HWY_TARGET == HWY_SCALAR
    return hn::Set(wide, (hn::GetLane(word) & 0xffffffff) * factor);
#else
    const hn::Repartition<std::uint32_t, decltype(wide)> narrow;
    return hn::MulEven(hn::BitCast(narrow, word), hn::Set(narrow, factor));
#endif
  };
  const auto round = [&](Lanes& first, Lanes& second, Lanes& third, Lanes& fourth, std::uint32_t number) HWY_ATTR {
    const Lanes lower = times(first, 0xd2511f53);
    const Lanes upper = times(third, 0xcd9e8d57);
    first = hn::Xor(hn::ShiftRight<32>(upper), hn::Xor(second, hn::Set(wide, seed + number * 0x9e3779b9)));
    third = hn::Xor(hn::ShiftRight<32>(lower), hn::Xor(fourth, hn::Set(wide, (seed >> 32) + number * 0xbb67ae85)));
    second = upper;
    fourth = lower;
  };
  const auto joined = [&](Lanes low, Lanes high)
                          HWY_ATTR { return hn::Or(hn::And(low, hn::Set(wide, 0xffffffff)), hn::ShiftLeft<32>(high)); };

  // Two vectors at a time, since each round waits for the one before.
  const auto lanes = static_cast<int>(hn::Lanes(wide));
  for (int at = 0; at < count; at += 2 * lanes) {
    Lanes a0 = hn::LoadU(wide, places + at);
    Lanes b0 = hn::LoadU(wide, places + at + lanes);
    Lanes a1 = hn::ShiftRight<32>(a0);
    Lanes b1 = hn::ShiftRight<32>(b0);
    Lanes a2 = hn::Set(wide, index_and_stream);
    Lanes b2 = a2;
    Lanes a3 = hn::ShiftRight<32>(a2);
    Lanes b3 = a3;
    for (std::uint32_t number = 0; number < 10; ++number) {
      round(a0, a1, a2, a3, number);
      round(b0, b1, b2, b3, number);
    }
    hn::StoreU(joined(a0, a1), wide, draws + at);
    hn::StoreU(joined(b0, b1), wide, draws + at + lanes);
  }
}

/// For each set of eight lanes, their numbers in order, a byte for each. Highway's Compress() has such a table too, but
/// GCC copies that to the stack on every call.
constexpr std::array<std::uint64_t, 256> lanes_in_set = [] {
  std::array<std::uint64_t, 256> table{};
  for (unsigned set = 1; set < table.size(); ++set) table[set] = table[set & (set - 1)] << 8 | std::countr_zero(set);
  return table;
}();

/// Stores the wanted lanes as places, and returns how many they are. It may write a whole vector.
template <class Tag>
HWY_INLINE int keep_places(Tag tag, hn::Vec<Tag> x, hn::Vec<Tag> y, hn::Mask<Tag> wanted, std::uint64_t* places) {
  const hn::RebindToUnsigned<Tag> words;
  std::array<std::uint8_t, 8> set{};
  hn::StoreMaskBits(tag, wanted, set.data());
#if HWY_ARCH_WASM  // which cannot shift its two lanes by different amounts
  const auto bytes = hn::OddEven(hn::Set(words, lanes_in_set[set[0]] >> 8), hn::Set(words, lanes_in_set[set[0]]));
#else
  const auto bytes = hn::Shr(hn::Set(words, lanes_in_set[set[0]]), hn::ShiftLeft<3>(hn::Iota(words, 0)));
#endif
  const auto order = hn::IndicesFromVec(words, hn::And(bytes, hn::Set(words, 7)));
  hn::StoreU(hn::TableLookupLanes(hn::BitCast(words, hn::Or(x, hn::ShiftLeft<32>(y))), order), words, places);
  return std::popcount(set[0]);
}

/// Moves each place on by its gap. The cell there is a hit, and is added to `hits` if it is in the rectangle. The
/// places after the hits are kept, unless they are past their square or the rectangle. Returns how many of each there
/// are.
std::array<int, 2> walk_on(std::uint64_t* places, const std::uint64_t* gaps, int count, int side_bits, Rect rect,
                           std::uint64_t* hits) {
  const hn::CappedTag<std::int64_t, 8> tag;
  using Lanes = hn::Vec<decltype(tag)>;
  const hn::RebindToUnsigned<decltype(tag)> words;
  const auto all = [&](std::int64_t value) HWY_ATTR { return hn::Set(tag, value); };
  const Lanes in_side = all((1 << side_bits) - 1);
  int hit_count = 0;
  int going_on = 0;
  for (int at = 0; at < count; at += static_cast<int>(hn::Lanes(tag))) {
    const auto place = hn::LoadU(words, places + at);
    const Lanes x = hn::And(hn::BitCast(tag, place), all(0xffffffff));
    const Lanes y = hn::BitCast(tag, hn::ShiftRight<32>(place));
    const Lanes left = hn::AndNot(in_side, x);
    const Lanes last_row =
        hn::IfThenElse(hn::FirstN(tag, count - at), hn::Min(hn::Or(y, in_side), all(rect.bottom() - 1)), all(-1));
    const Lanes cell = hn::Add(hn::And(x, in_side), hn::BitCast(tag, hn::LoadU(words, gaps + at)));  // from row y on
    const Lanes hit_x = hn::Or(left, hn::And(cell, in_side));
    const Lanes hit_y = hn::Add(y, hn::ShiftRightSame(cell, side_bits));
    const Lanes margins = hn::Or(hn::Or(hn::Sub(hit_x, all(rect.x)), hn::Sub(all(rect.right() - 1), hit_x)),
                                 hn::Or(hn::Sub(hit_y, all(rect.y)), hn::Sub(last_row, hit_y)));
    hit_count += keep_places(tag, hit_x, hit_y, hn::Gt(margins, all(-1)), hits + hit_count);  // none is negative
    const Lanes next = hn::Add(cell, all(1));
    const Lanes next_y = hn::Add(y, hn::ShiftRightSame(next, side_bits));
    going_on += keep_places(tag, hn::Or(left, hn::And(next, in_side)), next_y, hn::Not(hn::Gt(next_y, last_row)),
                            places + going_on);
  }
  return {hit_count, going_on};
}

}  // namespace warlife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warlife::cpu {
namespace {

constexpr int most_squares = 256;

/// A larger square has too many gaps.
constexpr int most_side_bits_for_table = 6;

}  // namespace

HWY_EXPORT(philox_draws);
HWY_EXPORT(walk_on);

VectorRolls::VectorRolls(SpontaneousRolls rolls) : rolls_(std::move(rolls)) {
  if (rolls_.side_bits() > most_side_bits_for_table) return;
  for (int cells = 0; cells <= 1 << 2 * rolls_.side_bits(); ++cells) thresholds_.push_back(rolls_.threshold(cells));
  thresholds_.push_back(0);
  least_gaps_.resize(1 << table_bits);
  std::uint16_t cells = 0;
  for (std::uint64_t top = least_gaps_.size(); top-- > 0;) {
    while ((top << (64 - table_bits) | low_bits(64 - table_bits)) < thresholds_[cells + 1]) ++cells;
    least_gaps_[top] = cells;
  }
}

void VectorRolls::find_hits(std::uint64_t seed, std::int64_t generation, Rect rect, Point shift,
                            std::vector<Point>& hits) const {
  const int side = this->side();
  using Words = std::array<std::uint64_t, most_squares + 16>;
  Words places{};  // of the next cell of each square that is being walked
  Words draws;
  Words found;
  int count = 0;
  for (Point next{rect.x & -side, rect.y & -side}; count > 0 || next.y < rect.bottom();) {
    while (count < most_squares && next.y < rect.bottom()) {
      const int squares = std::min(most_squares - count, ceil_div(rect.right() - next.x, side));
      const std::uint64_t first = static_cast<std::uint64_t>(next.y) << 32 | static_cast<std::uint32_t>(next.x);
      for (int square = 0; square < squares; ++square) places[count++] = first + std::uint64_t{1} * square * side;
      next.x += squares * side;
      if (next.x >= rect.right()) next = {rect.x & -side, next.y + side};
    }
    HWY_DYNAMIC_DISPATCH(philox_draws)
    (seed, generation | static_cast<std::uint64_t>(faction()) << 56, places.data(), count, draws.data());
    const std::span draws_then_gaps(draws.data(), count);
    if (thresholds_.empty()) {
      rolls_.to_gaps(draws_then_gaps);
    } else {
      for (std::uint64_t& draw : draws_then_gaps) draw = look_up(draw);
    }
    const auto [hit_count, going_on] =
        HWY_DYNAMIC_DISPATCH(walk_on)(places.data(), draws.data(), count, rolls_.side_bits(), rect, found.data());
    count = going_on;
    const std::size_t before = hits.size();
    hits.resize(before + hit_count);
    std::transform(found.data(), found.data() + hit_count, hits.data() + before, [shift](std::uint64_t place) {
      return Point{static_cast<int>(place) + shift.x, static_cast<int>(place >> 32) + shift.y};
    });
  }
}

}  // namespace warlife::cpu
#endif
