#include "lab/results.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/arithmetic.hpp"
#include "core/bytes.hpp"
#include "core/cells/planes.hpp"
#include "core/cells/squares.hpp"
#include "lab/study.hpp"

namespace warlife::lab {
namespace {

/// Visits a result's numbers in the order in which they are stored, which existing checkpoints depend on.
template <class Fields, class Visitor>
void for_each_number(Fields& fields, Visitor visit) {
  const auto visit_all = [&](auto&... numbers) { (visit(numbers), ...); };
  if (auto* game = std::get_if<GameResult>(&fields)) {
    visit(game->finish);
    for (auto& side : game->sides) visit(side.cells);
    for (auto& side : game->sides) visit(side.ground);
    for (auto& side : game->sides) visit(side.net_taken);
    visit_all(game->is_moving, game->generations, game->has_holdings, game->mover);
    for (auto& own : game->sides) visit_all(own.first_held, own.held, own.advance, own.extinction);
  } else if (auto* soup = std::get_if<Traits>(&fields)) {
    visit_all(soup->density, soup->activity, soup->entropy, soup->damage, soup->turnover, soup->settle_time,
              soup->period);
  } else if (auto* front = std::get_if<FrontResult>(&fields)) {
    visit(front->speed);
  } else if (auto* droplet = std::get_if<DropletResult>(&fields)) {
    visit(droplet->has_grown);
  } else if (auto* merit = std::get_if<Merit>(&fields)) {
    auto& war = merit->liveliness;
    visit(merit->score);
    for (auto& speed : merit->speeds) visit(speed);
    if (merit->speeds.empty()) visit_all(war.contest, war.order, war.motion, war.calm);
    auto& manner = merit->manner;
    if (!manner.takings.empty()) visit_all(manner.density, manner.grain, manner.pace, manner.symmetry);
    for (auto& taken : manner.takings) visit(taken);
  }
}

}  // namespace

std::uint64_t differences(const Patch& first, const Patch& second) {
  const int planes = std::max(Planes::count(first), Planes::count(second));
  std::uint64_t count = 0;
  for (int y = 0; y < first.size().height; ++y) {
    for (int word = 0; word < Planes::row_words(first); ++word) {
      std::uint64_t differing = 0;
      for (int plane = 0; plane < planes; ++plane)
        differing |= word_of(first, word, y, plane) ^ word_of(second, word, y, plane);
      count += std::popcount(differing);
    }
  }
  return count;
}

std::string_view to_string(Finish finish) {
  if (finish == Finish::lively) return "lively";
  return finish == Finish::frozen ? "frozen" : "extinct";
}

bool can_show_truce(const Setting& setting) {
  return setting.generations >= 256 && setting.size.width >= 4 * ground_side;
}

std::int64_t GameResult::length(const Setting& setting) const {
  return has_ground() ? generations : setting.generations;
}

double GameResult::amount(int faction, Score score) const {
  const Side& own = sides[faction];
  if (score == Score::conquest) return own.held;
  return score == Score::cells ? own.cells : own.ground;
}

std::optional<int> GameResult::conqueror() const {
  if (!has_holdings) return std::nullopt;
  const auto survivors = std::ranges::count(sides, -1, &Side::extinction);
  const double still_advance = std::max<double>(ground_side, most_still_speed * static_cast<double>(generations));
  double all = 0;
  for (const Side& own : sides) all += own.first_held;
  std::optional<int> best;
  const auto gain_of = [&](int faction) { return sides[faction].held - sides[faction].first_held; };
  for (int faction = 0; faction < std::ssize(sides); ++faction) {
    const Side& own = sides[faction];
    if (own.extinction >= 0) continue;
    // A small world or a long game leaves no room for such an advance, so half of what there was to take will do.
    const double stake = std::min(own.first_held, all - own.first_held);
    const bool has_conquered = survivors == 1 || own.advance > still_advance || gain_of(faction) > stake / 2;
    if (has_conquered && (!best || gain_of(faction) > gain_of(*best))) best = faction;
  }
  return best;
}

double GameResult::share(int faction, Score score) const {
  const auto factions = static_cast<int>(sides.size());
  double all = 0;
  for (int other = 0; other < factions; ++other) all += amount(other, score);
  return all == 0 ? 1.0 / factions : amount(faction, score) / all;
}

std::string to_bytes(const Finished& finished) {
  std::string bytes = bytes_of(finished.first);
  for (const auto& [fields, thumbnail] : finished.results) {
    std::string numbers;
    for_each_number(fields, [&](auto number) { numbers += bytes_of(static_cast<double>(number)); });
    bytes += bytes_of(static_cast<std::uint32_t>(numbers.size() / sizeof(double)));
    bytes += bytes_of(static_cast<std::uint32_t>(thumbnail.size()));
    bytes.append(numbers).append(thumbnail);
  }
  return bytes;
}

Finished finished_from(std::string_view bytes, const StagedStudy& study) {
  Finished finished{take_value<std::int64_t>(bytes), {}};
  while (!bytes.empty()) {
    const auto count = take_value<std::uint32_t>(bytes);
    const auto thumbnail_bytes = take_value<std::uint32_t>(bytes);
    std::string_view numbers = take_bytes(bytes, sizeof(double) * count);
    const std::int64_t index = std::ssize(finished.results);
    RunResult& result = finished.results.emplace_back();
    if (count != 0 && finished.first >= 0 && finished.first < study.runs() - index)
      result.fields = study.blank_result(finished.first + index);
    for_each_number(result.fields, [&]<class Number>(Number& number) {
      if (!numbers.empty()) number = static_cast<Number>(take_value<double>(numbers));
    });
    result.thumbnail = take_bytes(bytes, thumbnail_bytes);
  }
  return finished;
}

ThumbnailFormat::ThumbnailFormat(const Setting& setting, int factions, std::int64_t runs, int most_trials, bool cropped)
    : planes(planes_for(factions)), generations(setting.generations), area(setting.size.area()) {
  // Take the largest thumbnail with which one trial of every run fits in the budget of bytes. The largest size of all
  // is taken only if every trial fits.
  constexpr std::int64_t budget = 6 << 20;
  for (const int side : {128, 64, 32, 16}) {
    scale = cropped ? 1 : ceil_div(std::max(setting.size.width, setting.size.height), side);
    pixels = {std::min(side, ceil_div(setting.size.width, scale)),
              std::min(side, ceil_div(setting.size.height, scale))};
    samples = std::min(side, 64) + 1;
    const std::int64_t fitting = budget / runs / (pixels.area() * planes / 8 + samples * factions);
    trials = static_cast<int>(std::clamp<std::int64_t>(fitting, 1, most_trials));
    if (fitting >= (side > 64 ? most_trials : 1)) break;
  }
}

void ThumbnailFormat::add_populations(std::string& thumbnail, std::int64_t generation,
                                      std::span<const std::uint64_t> populations) const {
  for (auto sample = static_cast<int>(thumbnail.size() / populations.size());
       sample < samples && sampled_generation(sample) == generation; ++sample) {
    // The byte is the square root of the density, which keeps small populations distinct.
    for (const std::uint64_t population : populations)
      thumbnail +=
          static_cast<char>(std::lround(255 * std::sqrt(static_cast<double>(population) / static_cast<double>(area))));
  }
}

void ThumbnailFormat::add_cells(std::string& thumbnail, const Patch& cells) const {
  for (int plane = 0; plane < planes; ++plane) {
    std::string bits(ceil_div(pixels.area(), 8), 0);
    for (int y = 0; y < pixels.height && plane < Planes::count(cells); ++y) {
      const std::uint64_t* row = Planes::row(cells, y * scale, plane);
      for (unsigned x = 0, pixel = y * pixels.width; x < static_cast<unsigned>(pixels.width * scale);
           x += scale, ++pixel)
        bits[pixel / 8] = static_cast<char>(bits[pixel / 8] | (row[x / 64] >> x % 64 & 1) << pixel % 8);
    }
    thumbnail += bits;
  }
}

}  // namespace warlife::lab
