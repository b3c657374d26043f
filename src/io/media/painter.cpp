// The engine reduces each pixel's cells to a Shade (the leading faction, and a level of brightness), so the cells of a
// large world never leave it. A view turns that into a faction and one of its shades in the palette:
//
// - factions: the brightness.
// - age: the longer the same faction has led there, the fainter, on a logarithmic scale.
// - trails: the upper half of the shades is for living cells, and the lower half for where cells have been.
// - fronts: the top shade is for the sides of squares of ground that another faction's touch.
// - conquest: the lowest quarter is for quiet ground. Taken ground is brighter, and striped in the loser's colour.
//
// Engines keep no past, and recording one would slow every generation. So the Painter compares each picture with the
// last, and keeps a Past of each pixel or square. What comes and goes between two pictures is not seen.

#include "io/media/painter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "core/arithmetic.hpp"
#include "core/cells/planes.hpp"
#include "core/text.hpp"
#include "io/media/colours.hpp"
#include "warlife/world.hpp"
#include "world/ground.hpp"
#include "world/world_access.hpp"

namespace warlife {
namespace {

/// The engine is asked for about this many pixels at a time.
constexpr int pixels_at_a_time = 1 << 20;

/// A trail lasts for about this many pictures.
constexpr int pictures_in_a_trail = 24;

/// Conquests and ages are told apart for this many times as long as a trail lasts.
constexpr int trails_in_a_conquest = 4;
constexpr int trails_in_an_age = 16;

/// Below this scale a pixel has too few cells to have a lasting leader.
constexpr int least_territory_scale = 4;

/// The engine's activity looks about this many generations back, so closer pictures tell more than it does.
constexpr int longest_exact_step = 12;

constexpr std::size_t most_conquest_keys = 4;

using Byte = std::uint8_t;

std::uint32_t saturated(std::int64_t generations) {
  return static_cast<std::uint32_t>(std::min<std::int64_t>(generations, Past::oldest));
}

/// The palette's entry for one of a faction's shades; the background for faction 0.
constexpr Byte entry_of(int faction, int shade, int shades) {
  const auto entry = static_cast<Byte>(1 + (faction - 1) * shades + shade);
  return faction == 0 ? 0 : entry;
}

/// Sets each pixel of a row to `entry_at(x)`. If that holds only copies and has no branches, this is vectorised.
template <class EntryAt>
void paint_row(Byte* __restrict pixels, int width, EntryAt entry_at) {
  for (int x = 0; x < width; ++x) pixels[x] = entry_at(x);
}

template <class EntryAt>
void paint_row(Picture& picture, int y, EntryAt entry_at) {
  paint_row(&picture.pixels[static_cast<std::size_t>(y) * picture.size.width], picture.size.width, entry_at);
}

/// Nearly the logarithm to base 2: a float's bits are its exponent, and then a straight line to the next.
float rough_log2(float value) {
  return static_cast<float>(std::bit_cast<int>(value) - std::bit_cast<int>(1.0F)) / (1 << 23);
}

}  // namespace

/// One row of a picture before it has colours: the parts of each pixel's Shade, in arrays of their own so that loops
/// over them are vectorised.
struct PixelRow {
  int y = 0;
  const std::uint8_t* leaders = nullptr;
  const std::uint8_t* brightness = nullptr;
  const std::uint8_t* is_active = nullptr;
};

/// A value for each square of ground, stretched to one for each pixel in a row of the picture of `cells`.
class SquaresInRow {
 public:
  SquaresInRow(const Ground& ground, const std::vector<std::uint8_t>& values, Rect cells, int scale)
      : ground_(ground), values_(values), cells_(cells), scale_(scale), row_(ceil_div(cells.width, scale)) {}

  /// Valid until the next call.
  const std::uint8_t* in_row(int y) {
    const int square_y = (cells_.y - ground_.cells.y + y * scale_) / ground_.side;
    const std::uint8_t* const squares = &values_[static_cast<std::size_t>(square_y) * ground_.size.width];
    if (ground_.side == scale_) return squares;
    if (std::exchange(square_y_, square_y) == square_y) return row_.data();
    for (int x = cells_.x - ground_.cells.x; std::uint8_t & value : row_) {
      value = squares[x / ground_side];
      x += scale_;
    }
    return row_.data();
  }

 private:
  const Ground& ground_;
  const std::vector<std::uint8_t>& values_;
  Rect cells_;
  int scale_;
  int square_y_ = -1;  ///< The row of squares that `row_` has.
  std::vector<std::uint8_t> row_;
};

/// The work on one generation's pictures.
class Painter::Canvas {
 public:
  Canvas(Painter& painter, const World& world, int scale, bool is_preview)
      : painter_(painter),
        world_(world),
        scale_(scale),
        is_preview_(is_preview),
        step_(painter.catch_up(world)),
        shades_(shades_for(world.rules().size(), painter.view)),
        palette_(palette_for(themed(painter.theme, world.rules()), painter.view, painter.theme)),
        earlier_(std::exchange(painter.past_, {})) {}

  Picture paint(Rect cells) {
    Picture picture{{ceil_div(cells.width, scale_), ceil_div(cells.height, scale_)}, palette_, {}};
    picture.pixels.resize(picture.size.area());
    switch (painter_.view) {
      case View::factions: paint_factions(cells, picture); break;
      case View::age: paint_age(cells, picture); break;
      case View::trails: paint_trails(cells, picture); break;
      case View::fronts: paint_fronts(cells, picture); break;
      case View::conquest: paint_conquest(cells, picture); break;
    }
    return picture;
  }

  [[nodiscard]] Legend legend() const {
    const auto ramp = [&](int first, int last) {
      std::vector<Colour> colours;
      for (int shade = first; shade >= last; --shade) colours.push_back(palette_[entry(1, shade)]);
      return colours;
    };
    const auto ago = [&](int trails) { return with_commas(trails * painter_.fading_) + " generations ago"; };
    const bool is_alone = world_.rules().size() == 1;
    switch (painter_.view) {
      case View::factions: return {"", {}, "", "", faction_keys(shades_ - 1)};
      case View::age:
        return {age_title(), ramp(shades_ - 1, 0), "now", ago(trails_in_an_age), faction_keys(shades_ * 2 / 3)};
      case View::trails:
        return {"Where cells live, and have lived", ramp(shades_ - 1, 0), "now", ago(1), faction_keys(shades_ - 1)};
      case View::fronts:
        return {is_alone ? "Ground. One faction alone has no fronts" : "Ground, outlined where two factions meet",
                {},
                "",
                "",
                faction_keys(shades_ - 2)};
      case View::conquest:
        return {is_alone ? "One faction alone takes no ground" : "Ground taken, striped in the loser's colour",
                ramp(shades_ - 1, shades_ / 4), "now", ago(trails_in_a_conquest), conquest_keys()};
    }
    return {};
  }

 private:
  using RowVisitor = std::function<void(const PixelRow&)>;

  [[nodiscard]] Byte entry(int faction, int shade) const { return entry_of(faction, shade, shades_); }

  /// Visits the rows of the picture from the top down. `levels` is the greatest brightness. Without `needs_activity`,
  /// `is_active` is all zero.
  void for_each_row(Rect cells, int levels, const RowVisitor& visit, bool needs_activity = false) const {
    const Engine& engine = WorldAccess::engine(world_);
    const int width = ceil_div(cells.width, scale_);
    std::vector<Byte> leaders(width);
    std::vector<Byte> brightness(width, static_cast<Byte>(levels));
    std::vector<Byte> is_active(width);
    PixelRow row{0, leaders.data(), brightness.data(), is_active.data()};
    const int rows = scale_ * std::clamp(pixels_at_a_time / width, 1, max_side / scale_);
    for (int top = cells.y; top < cells.bottom(); top += rows) {
      const Rect range{cells.x, top, cells.width, std::min(rows, cells.bottom() - top)};
      if (scale_ == 1 && !needs_activity) {
        leaders.resize(range.size().area());
        unpack_cells(world_.read(range), leaders.data());
        for (row.leaders = leaders.data(); row.y < range.bottom() - cells.y; row.leaders += width, ++row.y) visit(row);
        continue;
      }
      const std::vector<Shade> shades =
          is_preview_ ? engine.preview(range, scale_, levels) : engine.shade(range, scale_, levels);
      for (auto first = shades.begin(); first != shades.end(); first += width, ++row.y) {
        std::transform(first, first + width, leaders.begin(), [](Shade shade) { return shade.leader; });
        std::transform(first, first + width, brightness.begin(), [](Shade shade) { return shade.brightness; });
        if (needs_activity)
          std::transform(first, first + width, is_active.begin(), [](Shade shade) { return shade.is_active; });
        visit(row);
      }
    }
  }

  Past& past_of(Rect cells, int side) { return painter_.past_.emplace_back(carried_over(earlier_, cells, side)); }

  [[nodiscard]] Past::Step step(bool ignores_empty) const {
    return {saturated(step_), saturated(world_.generation() - world_.history().first_generation()), ignores_empty};
  }

  void paint_factions(Rect cells, Picture& picture) const {
    for_each_row(cells, shades_ - 1, [&](const PixelRow& row) {
      paint_row(picture, row.y,
                [row, shades = shades_](int x) { return entry_of(row.leaders[x], row.brightness[x], shades); });
    });
  }

  /// In a war nearly every cell is newborn, so there age is the time since a place changed hands.
  [[nodiscard]] bool ages_by_activity() const { return world_.rules().size() == 1; }

  [[nodiscard]] const char* age_title() const {
    if (!ages_by_activity()) return "When each place came to its faction";
    return scale_ == 1 ? "When each cell was born" : "When cells last changed";
  }

  void paint_age(Rect cells, Picture& picture) {
    // Between pictures that are far apart, or in a pixel of several cells, the engine's activity reveals more changes.
    const bool uses_activity =
        ages_by_activity() && (earlier_.empty() || step_ > (scale_ > 1 ? 0 : longest_exact_step));
    const auto per_generation = static_cast<float>(1 / painter_.usual_step_);
    const float per_doubling = static_cast<float>(shades_ - 1) /
                               rough_log2(1 + per_generation * static_cast<float>(trails_in_an_age * painter_.fading_));
    Past& past = past_of(cells, scale_);
    const auto paint = [&](const PixelRow& row) {
      std::uint32_t* const ages = &past.ages[past.update(row.y, row.leaders, step(!ages_by_activity()))];
      if (uses_activity)
        std::transform(ages, ages + past.size.width, row.is_active, ages,
                       [](std::uint32_t age, Byte is_active) { return is_active != 0 ? 0 : age; });
      paint_row(picture, row.y, [=, shades = shades_](int x) {
        const float doublings = rough_log2(1 + per_generation * static_cast<float>(static_cast<int>(ages[x])));
        return entry_of(row.leaders[x], std::max(0, shades - 1 - static_cast<int>(per_doubling * doublings)), shades);
      });
    };
    for_each_row(cells, 1, paint, uses_activity);
  }

  void paint_trails(Rect cells, Picture& picture) {
    const int half = shades_ / 2;
    const auto per_generation = static_cast<float>(half) / static_cast<float>(painter_.fading_);
    Past& past = past_of(cells, scale_);
    for_each_row(cells, half - 1, [&](const PixelRow& row) {
      const std::size_t first = past.update(row.y, row.leaders, step(false));
      // From far out a war has no empty pixels, so a faction's trail shows in every other pixel of its successor.
      const int mingling_parity = scale_ >= least_territory_scale ? row.y % 2 : 2;
      paint_row(picture, row.y, [=, ages = &past.ages[first], formers = &past.formers[first], shades = shades_](int x) {
        const int leader = row.leaders[x];
        const int former = formers[x];
        const int faded = static_cast<int>(per_generation * static_cast<float>(static_cast<int>(ages[x])));
        const int own_shade = half + row.brightness[x];
        const int covering = (x & 1) == mingling_parity ? static_cast<int>(leader == former) : leader;
        const int trail = covering == 0 ? former : 0;
        const int shown_trail = faded < half ? trail : 0;
        return entry_of(shown_trail != 0 ? former : leader, shown_trail != 0 ? half - 1 - faded : own_shade, shades);
      });
    });
  }

  /// Where a pixel is as large as a square of ground, or larger, it stands in for one.
  [[nodiscard]] Ground ground_under(Rect cells, Size pixels) const {
    if (scale_ < ground_side) return ground_of(world_, cells);
    Ground ground{cells, scale_, pixels, {}};
    for_each_row(cells, 1, [&](const PixelRow& row) {
      ground.holders.insert(ground.holders.end(), row.leaders, row.leaders + pixels.width);
    });
    return ground;
  }

  /// Paints the cells over a faint tint of their ground, and calls `mark` after each row.
  void paint_ground(const Ground& ground, Rect cells, Picture& picture, int levels, const RowVisitor& mark) const {
    SquaresInRow holders(ground, ground.holders, cells, scale_);
    const auto paint = [&](const PixelRow& row) {
      paint_row(picture, row.y, [row, held = holders.in_row(row.y), shades = shades_](int x) {
        const Byte own = entry_of(row.leaders[x], row.brightness[x], shades);
        const Byte tint = entry_of(held[x], 0, shades);
        return own != 0 ? own : tint;
      });
      mark(row);
    };
    if (scale_ < ground_side) return for_each_row(cells, levels, paint);
    const std::vector<Byte> brightness(picture.size.width, static_cast<Byte>(levels / 2));
    for (int y = 0; y < picture.size.height; ++y) paint({y, holders.in_row(y), brightness.data()});
  }

  void paint_fronts(Rect cells, Picture& picture) const {
    const Ground ground = ground_under(cells, picture.size);
    // For each square, a bit for each side that is part of a front: left, right, top and bottom.
    std::vector<Byte> fronts;
    for (int y = 0; y < ground.size.height; ++y) {
      for (int x = 0; x < ground.size.width; ++x) {
        const auto bit = [&](Point step, int value) { return ground.has_front({x, y}, step) ? value : 0; };
        fronts.push_back(static_cast<Byte>(bit({-1, 0}, 1) | bit({1, 0}, 2) | bit({0, -1}, 4) | bit({0, 1}, 8)));
      }
    }
    // The same two bits for a column or a row of pixels: whether it is the first or the last in its square.
    const auto ends = [&](int index, int offset) {
      const int within = (offset + index * scale_) % ground.side;
      return static_cast<Byte>((within < scale_ ? 1 : 0) | (within + scale_ >= ground.side ? 2 : 0));
    };
    std::vector<Byte> column_ends(picture.size.width);
    paint_row(column_ends.data(), picture.size.width, [&](int x) { return ends(x, cells.x - ground.cells.x); });
    SquaresInRow sides(ground, fronts, cells, scale_);
    SquaresInRow holders(ground, ground.holders, cells, scale_);
    paint_ground(ground, cells, picture, shades_ - 2, [&](const PixelRow& row) {
      const Byte* const in_row = sides.in_row(row.y);
      const int row_ends = ends(row.y, cells.y - ground.cells.y) << 2;
      const std::size_t first = static_cast<std::size_t>(row.y) * picture.size.width;
      for (int x = 0; x < picture.size.width; ++x) {
        if (in_row[x] != 0 && (in_row[x] & (column_ends[x] | row_ends)) != 0)
          picture.pixels[first + x] = entry(holders.in_row(row.y)[x], shades_ - 1);
      }
    });
  }

  void paint_conquest(Rect cells, Picture& picture) {
    const Ground ground = ground_under(cells, picture.size);
    Past& past = past_of(ground.cells, ground.side);
    for (int y = 0; y < ground.size.height; ++y) past.update(y, ground.row(y), step(true));
    const std::int64_t lasting = trails_in_a_conquest * painter_.fading_;
    const int quarter = shades_ / 4;
    std::vector<Byte> taken_shades(ground.holders.size());  // 0 for quiet ground
    for (std::size_t index = 0; index < taken_shades.size(); ++index) {
      if (past.formers[index] == 0 || past.ages[index] >= lasting) continue;
      taken_shades[index] = static_cast<Byte>(shades_ - 1 - std::int64_t{past.ages[index]} * 3 * quarter / lasting);
      ++conquests_[{past.states[index], past.formers[index]}];
    }
    SquaresInRow taken(ground, taken_shades, cells, scale_);
    SquaresInRow winners(ground, past.states, cells, scale_);
    SquaresInRow losers(ground, past.formers, cells, scale_);
    const int stripe_bits = scale_ == 1 ? 6 : 3;  // one pixel in 4 along a diagonal, or two in 8
    paint_ground(ground, cells, picture, quarter - 1, [&](const PixelRow& row) {
      const Byte* const shades = taken.in_row(row.y);
      const std::array sides = {losers.in_row(row.y), winners.in_row(row.y)};
      const std::size_t first = static_cast<std::size_t>(row.y) * picture.size.width;
      for (int x = 0; x < picture.size.width; ++x) {
        if (shades[x] != 0)
          picture.pixels[first + x] =
              entry(sides[((x + row.y) & stripe_bits) != 0 ? 1 : 0][x], shades[x] * (row.leaders[x] != 0 ? 4 : 3) / 4);
      }
    });
  }

  [[nodiscard]] std::vector<Legend::Key> faction_keys(int shade) const {
    std::vector<Legend::Key> keys;
    for (int number = 1; number <= world_.rules().size(); ++number)
      keys.push_back({palette_[entry(number, shade)], std::nullopt, world_.rules().faction(number).name});
    return keys;
  }

  /// The pairs between which most ground has passed, with their shares of all that has.
  [[nodiscard]] std::vector<Legend::Key> conquest_keys() const {
    std::multimap<std::int64_t, std::pair<int, int>, std::greater<>> by_squares;
    std::int64_t total = 0;
    for (const auto& [pair, squares] : conquests_) {
      by_squares.emplace(squares, pair);
      total += squares;
    }
    std::vector<Legend::Key> keys;
    for (const auto& [squares, pair] : by_squares) {
      if (keys.size() == most_conquest_keys) break;
      keys.push_back({palette_[entry(pair.first, shades_ - 1)], palette_[entry(pair.second, shades_ - 1)],
                      fmt::format("{} from {} {}%", world_.rules().faction(pair.first).name,
                                  world_.rules().faction(pair.second).name, (200 * squares + total) / (2 * total))});
    }
    return keys;
  }

  Painter& painter_;
  const World& world_;
  int scale_;
  bool is_preview_;
  std::int64_t step_;  ///< Generations since the last picture.
  int shades_;
  std::vector<Colour> palette_;
  std::vector<Past> earlier_;
  std::map<std::pair<int, int>, std::int64_t> conquests_;  ///< Squares, by winner and loser.
};

std::int64_t Painter::catch_up(const World& world) {
  std::vector<FactionId> factions;
  for (int number = 1; number <= world.rules().size(); ++number) factions.push_back(world.rules().id(number));
  const bool keeps_numbers = std::ranges::mismatch(past_factions_, factions).in1 == past_factions_.end();
  const std::int64_t step = world.generation() - std::exchange(generation_, world.generation());
  if (step < 0 || !keeps_numbers || view != past_view_) past_.clear();
  past_view_ = view;
  past_factions_ = std::move(factions);
  if (step <= 0) return 0;

  // The fading follows the pace, but only by powers of two and only when it is far off, so that the legend is steady.
  usual_step_ = std::pow(usual_step_, 0.75) * std::pow(static_cast<double>(step), 0.25);
  const auto wanted = std::clamp<std::int64_t>(std::llround(pictures_in_a_trail * usual_step_), 64, 1 << 25);
  if (wanted > 2 * fading_ || 2 * wanted <= fading_)
    fading_ = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(wanted * 3 / 2)));
  return step;
}

std::vector<Picture> Painter::paint(const World& world, std::span<const Rect> rectangles, int scale, bool is_preview) {
  Canvas canvas(*this, world, scale, is_preview);
  std::vector<Picture> pictures;
  for (const Rect cells : rectangles) pictures.push_back(canvas.paint(cells));
  legend_ = canvas.legend();
  return pictures;
}

}  // namespace warlife
