// Within one square each draw depends on the gap before it, but squares are independent. So a few hundred squares are
// walked together: Philox makes one draw for each in vectors, and those that have reached their end drop out.
//
// A draw's gap is the greatest n for which it is below the chance that n cells all miss. That is a logarithm, rounded
// down. In a small square floats give it to within a margin, and only a draw that comes that near to a whole number
// needs the exact arithmetic.

#include "engine/cpu/chance/vector_rolls.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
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
/// It works in whole vectors, up to 24 words past `count`. A 32-bit word of Philox lies in the low half of a lane.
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
  // As whole vectors, so that they are operands in memory and take neither registers nor broadcasts.
  std::array<std::array<std::uint64_t, 8>, 20> keys;
  for (std::uint32_t number = 0; number < 10; ++number) {
    keys[2 * number].fill(seed + number * 0x9e3779b9);
    keys[2 * number + 1].fill((seed >> 32) + number * 0xbb67ae85);
  }
  const auto round = [&](Lanes& first, Lanes& second, Lanes& third, Lanes& fourth, std::uint32_t number) HWY_ATTR {
    const Lanes lower = times(first, 0xd2511f53);
    const Lanes upper = times(third, 0xcd9e8d57);
    first = hn::Xor(hn::ShiftRight<32>(upper), hn::Xor(second, hn::LoadU(wide, keys[2 * number].data())));
    third = hn::Xor(hn::ShiftRight<32>(lower), hn::Xor(fourth, hn::LoadU(wide, keys[2 * number + 1].data())));
    second = upper;
    fourth = lower;
  };
  const auto joined = [&](Lanes low, Lanes high)
                          HWY_ATTR { return hn::Or(hn::And(low, hn::Set(wide, 0xffffffff)), hn::ShiftLeft<32>(high)); };

  // Three vectors at a time, since each round waits for the one before.
  const auto lanes = static_cast<int>(hn::Lanes(wide));
  for (int at = 0; at < count; at += 3 * lanes) {
    Lanes a0 = hn::LoadU(wide, places + at);
    Lanes b0 = hn::LoadU(wide, places + at + lanes);
    Lanes c0 = hn::LoadU(wide, places + at + 2 * lanes);
    Lanes a1 = hn::ShiftRight<32>(a0);
    Lanes b1 = hn::ShiftRight<32>(b0);
    Lanes c1 = hn::ShiftRight<32>(c0);
    Lanes a2 = hn::Set(wide, index_and_stream);
    Lanes b2 = a2;
    Lanes c2 = a2;
    Lanes a3 = hn::ShiftRight<32>(a2);
    Lanes b3 = a3;
    Lanes c3 = a3;
    for (std::uint32_t number = 0; number < 10; ++number) {
      round(a0, a1, a2, a3, number);
      round(b0, b1, b2, b3, number);
      round(c0, c1, c2, c3, number);
    }
    hn::StoreU(joined(a0, a1), wide, draws + at);
    hn::StoreU(joined(b0, b1), wide, draws + at + lanes);
    hn::StoreU(joined(c0, c1), wide, draws + at + 2 * lanes);
  }
}

using Tag = hn::CappedTag<std::int32_t, 8>;
using Ints = hn::Vec<Tag>;

/// A 64-bit word, or a Point, is its low half and then its high half.
HWY_INLINE void load_halves(const void* pairs, Ints& low, Ints& high) {
  hn::LoadInterleaved2(Tag(), static_cast<const std::int32_t*>(pairs), low, high);
}

/// The logarithm to base 2 of a share of 2^31, to within 2^-20 for one above 2^-7. Highway's own takes twice as long.
template <class Floats>
HWY_INLINE auto log2_of_share(Floats floats, Ints part) {
  const Tag tag;
  const auto all = [&](float value) HWY_ATTR { return hn::Set(floats, value); };
  const Ints bits = hn::BitCast(tag, hn::ConvertTo(floats, part));
  const auto exponent = hn::ConvertTo(floats, hn::Sub(hn::ShiftRight<23>(bits), hn::Set(tag, 127 + 31)));
  const auto mantissa = hn::Or(hn::BitCast(floats, hn::And(bits, hn::Set(tag, 0x7fffff))), all(1));
  // A polynomial that is fitted at Chebyshev's nodes, in halves so that few operations wait for each other.
  const auto x = hn::Sub(mantissa, all(1.5F));
  const auto square = hn::Mul(x, x);
  const auto line = [&](float constant, float slope) HWY_ATTR { return hn::MulAdd(x, all(slope), all(constant)); };
  const auto lower = hn::MulAdd(square, line(-0.320632339F, 0.142526373F), line(0.584962785F, 0.961795986F));
  const auto upper = hn::MulAdd(square, line(-0.0251232032F, 0.0147787211F), line(-0.0705896765F, 0.0374629386F));
  return hn::Add(exponent, hn::MulAdd(hn::Mul(square, square), upper, lower));
}

/// Gives the gaps of the draws. It works in whole vectors.
void find_gaps(const SpontaneousRolls& rolls, VectorRolls::Estimate estimate, const std::uint64_t* draws, int count,
               std::int32_t* gaps) {
  const Tag tag;
  const hn::Rebind<float, Tag> floats;
  const hn::RebindToUnsigned<Tag> words;
  const auto lanes = static_cast<int>(hn::Lanes(tag));
  const auto whole_square = hn::Set(floats, static_cast<float>(1 << 2 * rolls.side_bits()) + 0.5F);
  for (int at = 0; at < count; at += lanes) {
    Ints low;
    Ints high;
    load_halves(draws + at, low, high);
    const Ints top = hn::Or(hn::BitCast(tag, hn::ShiftRight<1>(hn::BitCast(words, high))), hn::Set(tag, 1));
    const auto cells =
        hn::Min(hn::Mul(log2_of_share(floats, top), hn::Set(floats, estimate.cells_per_log)), whole_square);
    const Ints least = hn::ConvertTo(tag, hn::Sub(cells, hn::Set(floats, estimate.margin)));
    const Ints most = hn::ConvertTo(tag, hn::Add(cells, hn::Set(floats, estimate.margin)));
    hn::StoreU(least, tag, gaps + at);
    if (HWY_LIKELY(hn::AllTrue(tag, hn::Eq(least, most)))) continue;
    std::array<std::int32_t, 8> others{};
    hn::StoreU(most, tag, others.data());
    for (int lane = 0; lane < lanes; ++lane) {
      if (gaps[at + lane] != others[lane]) gaps[at + lane] = rolls.gap(draws[at + lane]);
    }
  }
}

/// For each set of eight lanes, their numbers in order. Highway's Compress() has such a table too, but GCC copies that
/// to the stack on every call.
constexpr std::array<std::array<std::uint8_t, 8>, 256> lanes_in_set = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (unsigned set = 1; set < table.size(); ++set) {
    for (unsigned rest = set, place = 0; rest != 0; rest &= rest - 1)
      table[set][place++] = static_cast<std::uint8_t>(std::countr_zero(rest));
  }
  return table;
}();

/// Stores the wanted lanes as pairs, and returns how many they are. It may write a whole vector of them.
HWY_INLINE int keep_places(Ints x, Ints y, hn::Mask<Tag> wanted, void* pairs) {
  const Tag tag;
  std::array<std::uint8_t, 8> set{};
  hn::StoreMaskBits(tag, wanted, set.data());
  const auto order = hn::IndicesFromVec(
      tag, hn::PromoteTo(tag, hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), lanes_in_set[set[0]].data())));
  hn::StoreInterleaved2(hn::TableLookupLanes(x, order), hn::TableLookupLanes(y, order), tag,
                        static_cast<std::int32_t*>(pairs));
  return std::popcount(set[0]);
}

/// Moves each place on by its gap. The cell there is a hit, and is added to `hits`, moved by `shift`, if it is in the
/// rectangle. The places after the hits are kept, unless they are past their square or the rectangle. Returns how many
/// of each there are.
std::array<int, 2> walk_on(std::uint64_t* places, const std::int32_t* gaps, int count, int side_bits, Rect rect,
                           Point shift, Point* hits) {
  const Tag tag;
  const auto all = [&](std::int32_t value) HWY_ATTR { return hn::Set(tag, value); };
  const Ints in_side = all((1 << side_bits) - 1);
  int hit_count = 0;
  int going_on = 0;
  for (int at = 0; at < count; at += static_cast<int>(hn::Lanes(tag))) {
    Ints x;
    Ints y;
    load_halves(places + at, x, y);
    const Ints left = hn::AndNot(in_side, x);
    const Ints last_row =
        hn::IfThenElse(hn::FirstN(tag, count - at), hn::Min(hn::Or(y, in_side), all(rect.bottom() - 1)), all(-1));
    const Ints cell = hn::Add(hn::And(x, in_side), hn::LoadU(tag, gaps + at));  // from row y on
    const Ints hit_x = hn::Or(left, hn::And(cell, in_side));
    const Ints hit_y = hn::Add(y, hn::ShiftRightSame(cell, side_bits));
    const Ints margins = hn::Or(hn::Or(hn::Sub(hit_x, all(rect.x)), hn::Sub(all(rect.right() - 1), hit_x)),
                                hn::Or(hn::Sub(hit_y, all(rect.y)), hn::Sub(last_row, hit_y)));
    hit_count += keep_places(hn::Add(hit_x, all(shift.x)), hn::Add(hit_y, all(shift.y)),
                             hn::Gt(margins, all(-1)) /* none is negative */, hits + hit_count);
    const Ints next = hn::Add(cell, all(1));
    const Ints next_y = hn::Add(y, hn::ShiftRightSame(next, side_bits));
    going_on +=
        keep_places(hn::Or(left, hn::And(next, in_side)), next_y, hn::Not(hn::Gt(next_y, last_row)), places + going_on);
  }
  return {hit_count, going_on};
}

}  // namespace warlife::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warlife::cpu {
namespace {

/// In a larger square, too many draws would be within the margin.
constexpr int most_side_bits_to_estimate = 7;

}  // namespace

HWY_EXPORT(philox_draws);
HWY_EXPORT(find_gaps);
HWY_EXPORT(walk_on);

VectorRolls::VectorRolls(SpontaneousRolls rolls, bool estimates_gaps) : rolls_(std::move(rolls)) {
  if (!estimates_gaps) return;
  if (rolls_.side_bits() > most_side_bits_to_estimate) return;
  // With odds of 4 or more, a gap short of a whole square has a draw above 2^-7, and the floats then err by less than
  // half of this margin. With shorter odds the margin is far wider than they need.
  const double cells_per_log = 1 / std::log2(std::ldexp(static_cast<double>(rolls_.misses().front()), -64));
  estimate_ = {static_cast<float>(cells_per_log), static_cast<float>(std::ldexp(128 - cells_per_log, -18))};
}

void VectorRolls::to_gaps(Words& draws, int count, Gaps& gaps) const {
  if (estimate_) return HWY_DYNAMIC_DISPATCH(find_gaps)(rolls_, *estimate_, draws.data(), count, gaps.data());
  rolls_.to_gaps(std::span(draws).first(count));
  std::transform(draws.begin(), draws.begin() + count, gaps.begin(), [](auto gap) { return static_cast<int>(gap); });
}

int VectorRolls::gap(std::uint64_t draw) const {
  Words draws{draw};
  Gaps gaps{};
  to_gaps(draws, 1, gaps);
  return gaps.front();
}

void VectorRolls::find_hits(std::uint64_t seed, std::int64_t generation, Rect rect, Point shift,
                            std::vector<Point>& hits) const {
  const int side = this->side();
  Words places{};  // of the next cell of each square that is being walked
  Words draws{};
  Gaps gaps{};
  std::array<Point, most_squares + 24> found;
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
    to_gaps(draws, count, gaps);
    const auto [hit_count, going_on] =
        HWY_DYNAMIC_DISPATCH(walk_on)(places.data(), gaps.data(), count, rolls_.side_bits(), rect, shift, found.data());
    count = going_on;
    hits.insert(hits.end(), found.begin(), found.begin() + hit_count);
  }
}

}  // namespace warlife::cpu
#endif
