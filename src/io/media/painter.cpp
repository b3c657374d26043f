// The engine reduces each pixel's cells to a Shade (the leading faction, and a level of brightness), so the cells of a
// large world never leave it. A view turns that into a faction and one of its shades in the palette:
//
// - factions: the brightness. Where fighting is marked, the top shade is for that. Where a pixel is one cell, a
//   fading cell has its stage's colour; anywhere else it is as good as empty.
// - age: the longer the same faction has led there, the fainter, on a logarithmic scale.
// - trails: the upper half of the shades is for living cells, and the lower half for where cells have been.
// - fronts: the top shade is for the pixels of a faction's ground that touch another's.
// - conquest: the lowest quarter is for quiet ground. Taken ground is brighter, and striped in the loser's colour.
//
// Ground in a picture is smooth: a pixel is held by the faction that leads in most of the pixels close to it, so that
// bands of a few cells keep their shape. Where all those are empty, it looks about as far as a square of ground is
// wide.
//
// Engines keep no past, and recording one would slow every generation. So the Painter compares each picture with the
// last, and keeps a Past of each pixel. What comes and goes between two pictures is not seen. What comes into view
// takes its past from the pictures that last showed it, or else from those of the whole world.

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
#include "core/rules/states.hpp"
#include "core/text.hpp"
#include "io/media/colours.hpp"
#include "io/media/fighting.hpp"
#include "io/media/majority.hpp"
#include "warlife/world.hpp"
#include "world/lens.hpp"
#include "world/sketch.hpp"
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

/// The engine's activity looks about this many generations back, so closer pictures tell more than it does.
constexpr int longest_exact_step = 12;

constexpr std::size_t most_conquest_keys = 4;
constexpr int conquest_sampling = 8;

/// In cells.
constexpr int close_reach = 3;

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

/// The work on one generation's pictures.
class Painter::Canvas {
 public:
  Canvas(Painter& painter, const World& world, int scale, const Aids& aids)
      : painter_(painter),
        world_(world),
        aids_(aids),
        scale_(scale),
        marks_fighting_(aids.marks_fighting && painter.view == View::factions && shows_fighting(world.rules(), scale)),
        step_(painter.catch_up(world, aids.lens != nullptr ? aids.lens->generation() : world.generation())),
        shades_(shades_for(world.rules(), painter.view)),
        palette_(palette_for(colours_of_states(painter.theme, world.rules()), world.rules().size(), painter.view,
                             painter.theme)) {
    for (int number = 1; marks_fighting_ && number <= world.rules().size(); ++number) {
      Colour& top = palette_[entry(number, shades_ - 1)];
      top = blend(top, ink_of(painter.theme), 0.65);
    }
  }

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

  [[nodiscard]] std::shared_ptr<const DevicePicture> draw(Rect cells) const {
    return marks_fighting_ || shows_stages() ? nullptr
                                             : WorldAccess::engine(world_).draw(cells, scale_, shades_ - 1, palette_);
  }

  [[nodiscard]] Legend legend() const {
    const auto ramp = [&](int first, int last) {
      std::vector<Colour> colours;
      for (int shade = first; shade >= last; --shade) colours.push_back(palette_[entry(1, shade)]);
      return colours;
    };
    const auto ago = [&](int trails) { return with_commas(trails * painter_.fading_) + " generations ago"; };
    const bool is_alone = has_one_fighter();
    switch (painter_.view) {
      case View::factions: return {"", {}, "", "", faction_keys(shades_ - (marks_fighting_ ? 2 : 1))};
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

  [[nodiscard]] bool shows_stages() const {
    return scale_ == 1 && painter_.view == View::factions && has_fading(world_.rules());
  }

  /// Visits the rows of the picture from the top down. `levels` is the greatest brightness. Without `needs_activity`,
  /// `is_active` is all zero.
  void for_each_row(Rect cells, int levels, const RowVisitor& visit, bool needs_activity = false) const {
    const Engine& engine = WorldAccess::engine(world_);
    const int width = ceil_div(cells.width, scale_);
    std::vector<Byte> leaders(width);
    std::vector<Byte> brightness(width, static_cast<Byte>(levels));
    std::vector<Byte> is_active(width);
    PixelRow row{0, leaders.data(), brightness.data(), is_active.data()};
    const int rows = scale_ * std::clamp(pixels_at_a_time / width, 1, max_range / scale_);
    for (int top = cells.y; top < cells.bottom(); top += rows) {
      const Rect range{cells.x, top, cells.width, std::min(rows, cells.bottom() - top)};
      if (scale_ == 1 && !needs_activity) {
        leaders.resize(range.size().area());
        unpack_cells(aids_.lens != nullptr ? aids_.lens->read(range) : world_.read(range), leaders.data());
        if (has_fading(world_.rules()) && !shows_stages()) {
          std::ranges::replace_if(
              leaders, [factions = world_.rules().size()](Byte state) { return state > factions; }, 0);
        }
        for (row.leaders = leaders.data(); row.y < range.bottom() - cells.y; row.leaders += width, ++row.y) visit(row);
        continue;
      }
      const std::vector<Shade> shades = aids_.sketch != nullptr ? aids_.sketch->read(range, scale_, levels)
                                                                : shades_of(engine, range, scale_, levels);
      for (auto first = shades.begin(); first != shades.end(); first += width, ++row.y) {
        std::transform(first, first + width, leaders.begin(), [](Shade shade) { return shade.leader; });
        std::transform(first, first + width, brightness.begin(), [](Shade shade) { return shade.brightness; });
        if (needs_activity)
          std::transform(first, first + width, is_active.begin(), [](Shade shade) { return shade.is_active; });
        visit(row);
      }
    }
  }

  /// As of the last picture.
  Past& past_of(Rect cells, bool is_ground) {
    const Painter* whole = aids_.whole;
    const bool has_whole = whole != nullptr && whole->past_view_ == painter_.view &&
                           whole->past_factions_ == painter_.past_factions_ &&
                           whole->generation_ <= painter_.generation_;
    Past& past = painter_.pasts_.of(cells, scale_, painter_.generation_ - step_, is_ground,
                                    has_whole ? whole->pasts_.first() : nullptr);
    past.generation = painter_.generation_;
    return past;
  }

  [[nodiscard]] Past::Step step(bool ignores_empty) const {
    return {saturated(step_), saturated(painter_.generation_ - world_.history().first_generation()), ignores_empty};
  }

  void paint_stages(Rect cells, Picture& picture) const {
    for_each_row(cells, 1, [&](const PixelRow& row) {
      paint_row(picture, row.y, [row, shades = shades_, factions = world_.rules().size()](int x) {
        const int state = row.leaders[x];
        return static_cast<Byte>(std::min(state, factions) * shades + std::max(0, state - factions));
      });
    });
  }

  void paint_factions(Rect cells, Picture& picture) const {
    if (shows_stages()) return paint_stages(cells, picture);
    std::vector<Byte> leaders;
    std::vector<Byte> is_active;
    const auto paint = [&](const PixelRow& row) {
      paint_row(picture, row.y,
                [row, shades = shades_](int x) { return entry_of(row.leaders[x], row.brightness[x], shades); });
      if (!marks_fighting_) return;
      leaders.insert(leaders.end(), row.leaders, row.leaders + picture.size.width);
      is_active.insert(is_active.end(), row.is_active, row.is_active + picture.size.width);
    };
    if (!marks_fighting_) return for_each_row(cells, shades_ - 1, paint);
    leaders.reserve(picture.pixels.size());
    is_active.reserve(picture.pixels.size());
    for_each_row(cells, shades_ - 2, paint, true);
    for (const std::size_t pixel : find_fighting(leaders, is_active, picture.size, world_.rules()))
      picture.pixels[pixel] = entry(leaders[pixel], shades_ - 1);
  }

  /// In a war nearly every cell is newborn, so there age is the time since a place changed hands.
  [[nodiscard]] bool ages_by_activity() const { return has_one_fighter(); }
  [[nodiscard]] bool has_one_fighter() const { return fighter_count(world_.rules()) <= 1; }

  [[nodiscard]] const char* age_title() const {
    if (!ages_by_activity()) return "When each place came to its faction";
    return scale_ == 1 ? "When each cell was born" : "When cells last changed";
  }

  void paint_age(Rect cells, Picture& picture) {
    // Between pictures that are far apart, or in a pixel of several cells, the engine's activity reveals more changes.
    const bool uses_activity = aids_.lens == nullptr && ages_by_activity() &&
                               (!painter_.pasts_.had_pictures() || step_ > (scale_ > 1 ? 0 : longest_exact_step));
    const auto per_generation = static_cast<float>(1 / painter_.usual_step_);
    const float per_doubling = static_cast<float>(shades_ - 1) /
                               rough_log2(1 + per_generation * static_cast<float>(trails_in_an_age * painter_.fading_));
    Past& past = past_of(cells, !ages_by_activity());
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
    Past& past = past_of(cells, false);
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

  /// Paints the cells over a faint tint of their ground, and returns who holds each pixel.
  std::vector<Byte> paint_ground(Rect cells, Picture& picture, int levels) const {
    std::vector<Byte> leaders;
    leaders.reserve(picture.pixels.size());
    for_each_row(cells, levels, [&](const PixelRow& row) {
      leaders.insert(leaders.end(), row.leaders, row.leaders + picture.size.width);
      paint_row(picture, row.y,
                [row, shades = shades_](int x) { return entry_of(row.leaders[x], row.brightness[x], shades); });
    });
    if (const FactionSet walls = walls_of(world_.rules()); walls != 0) {
      std::ranges::replace_if(
          leaders, [=](Byte leader) { return has_bit(walls, leader); }, 0);
    }
    std::vector<Byte> holders = majorities(leaders, picture.size, world_.rules().size(), close_reach / scale_);
    if (scale_ <= max_majority_reach) {
      const std::vector<Byte> wider =
          majorities(leaders, picture.size, world_.rules().size(), max_majority_reach / scale_);
      std::ranges::transform(holders, wider, holders.begin(),
                             [](Byte close, Byte wide) { return close != 0 ? close : wide; });
    }
    std::ranges::transform(picture.pixels, holders, picture.pixels.begin(), [shades = shades_](Byte own, Byte holder) {
      const Byte tint = entry_of(holder, 0, shades);
      return own != 0 ? own : tint;
    });
    return holders;
  }

  void paint_fronts(Rect cells, Picture& picture) const {
    const std::vector<Byte> holders = paint_ground(cells, picture, shades_ - 2);
    // Marks each of `count` pixels whose holder differs from that of the pixel as far on from `first_other`.
    const auto mark = [&, shades = shades_](std::size_t first, std::size_t first_other, std::size_t count) {
      Byte* __restrict const pixels = picture.pixels.data() + first;
      const Byte* const own = holders.data() + first;
      const Byte* const others = holders.data() + first_other;
      for (std::size_t x = 0; x < count; ++x) {
        const Byte line = entry_of(own[x], shades - 1, shades);
        const Byte rival = std::min(own[x], others[x]) != 0 ? others[x] : own[x];
        const Byte before = pixels[x];
        pixels[x] = rival != own[x] ? line : before;
      }
    };
    const auto width = static_cast<std::size_t>(picture.size.width);
    for (std::size_t first = 0; first < holders.size(); first += width) {
      mark(first, first + 1, width - 1);
      mark(first + 1, first, width - 1);
    }
    mark(0, width, holders.size() - width);
    mark(width, 0, holders.size() - width);
  }

  void paint_conquest(Rect cells, Picture& picture) {
    const int quarter = shades_ / 4;
    const std::vector<Byte> holders = paint_ground(cells, picture, quarter - 1);
    Past& past = past_of(cells, true);
    const auto lasting = static_cast<std::uint32_t>(trails_in_a_conquest * painter_.fading_);
    const float per_generation = static_cast<float>(3 * quarter) / static_cast<float>(lasting);
    const int stripe_bits = scale_ == 1 ? 6 : 3;  // one pixel in 4 along a diagonal, or two in 8
    std::vector<Byte> below(picture.size.width);
    for (int y = 0; y < picture.size.height; ++y) {
      const std::size_t first = past.update(y, &holders[static_cast<std::size_t>(y) * picture.size.width], step(true));
      const Byte* const winners = &past.states[first];
      const Byte* const losers = &past.formers[first];
      const std::uint32_t* const ages = &past.ages[first];
      std::copy_n(&picture.pixels[first], below.size(), below.begin());
      paint_row(picture, y, [=, quiet = below.data(), shades = shades_](int x) {
        const int winner = winners[x];
        const int loser = losers[x];
        const Byte usual = quiet[x];
        const int faded = static_cast<int>(per_generation * static_cast<float>(static_cast<int>(ages[x])));
        const Byte taken = entry_of(((x + y) & stripe_bits) != 0 ? winner : loser, shades - 1 - faded, shades);
        const int shown_loser = faded < 3 * quarter ? loser : 0;
        return shown_loser != 0 ? taken : usual;
      });
      // The legend's shares are rounded, so a sample of the pixels is enough.
      for (int x = 0; x < picture.size.width && y % conquest_sampling == 0; x += conquest_sampling) {
        if (losers[x] != 0 && ages[x] < lasting) ++conquests_[{winners[x], losers[x]}];
      }
    }
  }

  [[nodiscard]] std::vector<Legend::Key> faction_keys(int shade) const {
    std::vector<Legend::Key> keys;
    for (int number = 1; number <= world_.rules().size(); ++number)
      keys.push_back({palette_[entry(number, shade)], std::nullopt, world_.rules().faction(number).name});
    return keys;
  }

  /// The pairs between which most ground has passed, with their shares of all that has.
  [[nodiscard]] std::vector<Legend::Key> conquest_keys() const {
    std::multimap<std::int64_t, std::pair<int, int>, std::greater<>> by_pixels;
    std::int64_t total = 0;
    for (const auto& [pair, pixels] : conquests_) {
      by_pixels.emplace(pixels, pair);
      total += pixels;
    }
    std::vector<Legend::Key> keys;
    for (const auto& [pixels, pair] : by_pixels) {
      if (keys.size() == most_conquest_keys || 200 * pixels < total) break;
      keys.push_back({palette_[entry(pair.first, shades_ - 1)], palette_[entry(pair.second, shades_ - 1)],
                      fmt::format("{} from {} {}%", world_.rules().faction(pair.first).name,
                                  world_.rules().faction(pair.second).name, (200 * pixels + total) / (2 * total))});
    }
    return keys;
  }

  Painter& painter_;
  const World& world_;
  Aids aids_;
  int scale_;
  bool marks_fighting_;
  std::int64_t step_;  ///< Generations since the last picture.
  int shades_;
  std::vector<Colour> palette_;

  std::map<std::pair<int, int>, std::int64_t> conquests_;  ///< Sampled pixels, by winner and loser.
};

std::int64_t Painter::catch_up(const World& world, std::int64_t generation) {
  std::vector<FactionId> factions;
  for (int number = 1; number <= world.rules().size(); ++number) factions.push_back(world.rules().id(number));
  const bool keeps_numbers = std::ranges::mismatch(past_factions_, factions).in1 == past_factions_.end();
  const std::int64_t step = generation - std::exchange(generation_, generation);
  const bool has_gone_back = world.generation() < std::exchange(world_generation_, world.generation());
  if (has_gone_back || !keeps_numbers || view != past_view_) pasts_ = {};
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

std::vector<std::shared_ptr<const DevicePicture>> Painter::draw(const World& world, std::span<const Rect> rectangles,
                                                                int scale, const Aids& aids) {
  if (view != View::factions || scale > max_scale) return {};
  const Canvas canvas(*this, world, scale, aids);
  std::vector<std::shared_ptr<const DevicePicture>> pictures;
  for (const Rect cells : rectangles) {
    if (!pictures.emplace_back(canvas.draw(cells))) return {};
  }
  legend_ = canvas.legend();
  return pictures;
}

std::vector<Picture> Painter::paint(const World& world, std::span<const Rect> rectangles, int scale, const Aids& aids) {
  Canvas canvas(*this, world, scale, aids);
  std::vector<Picture> pictures;
  pasts_.begin_pictures();
  for (const Rect cells : rectangles) pictures.push_back(canvas.paint(cells));
  legend_ = canvas.legend();
  pasts_.end_pictures();
  return pictures;
}

}  // namespace warlife
