#include "io/media/fighting.hpp"

#include <algorithm>
#include <array>

#include "core/arithmetic.hpp"
#include "core/rules/states.hpp"

namespace warlife {
namespace {

constexpr int least_fighting_scale = 8;

/// A territory has at least so many pixels behind its border.
constexpr int territory_depth = 8;

/// By faction, a bit for each one that harms it or is harmed by it.
std::array<std::uint32_t, max_factions + 1> foes_in(const RuleSet& rules) {
  std::array<std::uint32_t, max_factions + 1> foes{};
  for (int one = 1; one <= rules.size(); ++one) {
    for (int other = 1; other <= rules.size(); ++other)
      foes.at(one) |= std::min(rules.weight(one, other), rules.weight(other, one)) < 0 ? 1U << other : 0;
    foes.at(one) &= rules.faction(one).rule.is_wall ? 0 : fighters_of(rules);
  }
  return foes;
}

}  // namespace

bool shows_fighting(const RuleSet& rules, int scale) {
  return scale >= least_fighting_scale && std::ranges::max(foes_in(rules)) != 0;
}

std::vector<std::size_t> find_fighting(std::span<const std::uint8_t> leaders, std::span<const std::uint8_t> is_active,
                                       Size size, const RuleSet& rules) {
  const auto foes = foes_in(rules);
  std::vector<std::size_t> found;
  // Looks from each of a run of pixels to the one that is `step` further.
  const auto look = [&](std::ptrdiff_t first, int count, std::ptrdiff_t step) {
    const std::uint8_t* const end = leaders.data() + first + count;
    for (const std::uint8_t* own = end - count; (own = std::mismatch(own, end, own + step).first) != end; ++own) {
      const std::ptrdiff_t pixel = own - leaders.data();
      bool fights = has_bit(foes[*own], own[step]) && (is_active[pixel] | is_active[pixel + step]) != 0;
      for (int behind = 1; fights && behind < territory_depth; ++behind)
        fights = own[-behind * step] == *own && own[(behind + 1) * step] == own[step];
      if (fights) found.insert(found.end(), {static_cast<std::size_t>(pixel), static_cast<std::size_t>(pixel + step)});
    }
  };
  for (int y = 0; y < size.height; ++y) {
    const std::ptrdiff_t start = std::ptrdiff_t{y} * size.width;
    if (size.width >= 2 * territory_depth) look(start + territory_depth - 1, size.width - 2 * territory_depth + 1, 1);
    if (y >= territory_depth - 1 && y < size.height - territory_depth) look(start, size.width, size.width);
  }
  return found;
}

}  // namespace warlife
