#include "io/media/past.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <utility>

#include "core/arithmetic.hpp"
#include "core/cells/rectangles.hpp"

namespace warlife {
namespace {

/// A pixel that has only been seen empty, in fewer pictures than this, may long have been inside a territory.
constexpr std::uint8_t pictures_to_find_holder = 12;

/// The pasts that are set aside have room for so many pictures, or for so many pixels if those are more.
constexpr int pictures_aside = 6;
constexpr std::int64_t least_pixels_aside = 1 << 22;

/// It has no branches and its arrays cannot overlap, so that it is vectorised.
void update_pixels(int count, const std::uint8_t* __restrict leaders, std::uint32_t* __restrict ages,
                   std::uint8_t* __restrict states, std::uint8_t* __restrict formers, std::uint8_t* __restrict pictures,
                   Past::Step step) {
  const std::uint8_t kept_bits = step.ignores_empty ? 0xff : 0;
  const std::uint8_t unsure_below = step.ignores_empty ? pictures_to_find_holder : 1;
  const std::uint8_t counted_below = step.generations > 0 ? UINT8_MAX : 1;
  for (int x = 0; x < count; ++x) {
    const std::uint8_t old = states[x];
    const std::uint8_t seen = pictures[x];
    const std::uint8_t former = formers[x];
    const std::uint8_t kept = old & kept_bits;
    const std::uint8_t state = leaders[x] != 0 ? leaders[x] : kept;
    const std::uint8_t assumed = seen < unsure_below ? state : 0;
    const std::uint8_t before = old != 0 ? old : assumed;
    const std::uint32_t older = std::min(Past::oldest, ages[x] + step.generations);
    const std::uint32_t age = seen == 0 ? step.world_age : older;
    const std::uint8_t last_holder = old != 0 ? old : former;
    ages[x] = state == before ? age : 0;
    formers[x] = state == before ? former : last_holder;
    states[x] = state;
    pictures[x] = static_cast<std::uint8_t>(seen + (seen < counted_below ? 1 : 0));
  }
}

}  // namespace

Past::Past(Rect covered, int pixel_side, std::int64_t as_of)
    : cells(covered),
      side(pixel_side),
      size{ceil_div(cells.width, side), ceil_div(cells.height, side)},
      generation(as_of),
      ages(size.area()),
      states(size.area()),
      formers(size.area()),
      pictures(size.area()) {}

std::size_t Past::update(int y, const std::uint8_t* leaders, Step step) {
  const std::size_t first = static_cast<std::size_t>(y) * size.width;
  for (std::size_t pixel = first; pixel < first + size.width && !doubts.empty(); ++pixel) {
    const std::uint8_t leader = leaders[pixel - first];
    if (doubts[pixel] == 0 || leader == states[pixel] || (leader == 0 && step.ignores_empty)) continue;
    const bool is_known = doubts[pixel] != oldest && (states[pixel] != 0 || !step.ignores_empty);
    ages[pixel] = is_known ? doubts[pixel] : step.world_age;
    formers[pixel] = is_known ? states[pixel] : 0;
    states[pixel] = leader;
  }
  if (y == size.height - 1) doubts = std::vector<std::uint32_t>();
  update_pixels(size.width, leaders, &ages[first], &states[first], &formers[first], &pictures[first], step);
  return first;
}

namespace {

/// Takes over what an older or wider past knows of the same cells.
void carry_over(const Past& old, Past& past, bool is_ground) {
  if (!is_ground && past.side < std::min(old.side, least_territory_scale)) return;
  // Each new column or row whose middle an old one has, and that old one.
  const auto pairs = [&](int count, int first, int old_first, int old_length) {
    std::vector<std::pair<std::size_t, std::size_t>> found;
    for (int index = 0; index < count; ++index) {
      const std::int64_t offset = first + std::int64_t{index} * past.side + past.side / 2 - old_first;
      if (offset >= 0 && offset < old_length) found.emplace_back(index, offset / old.side);
    }
    return found;
  };
  const auto columns = pairs(past.size.width, past.cells.x, old.cells.x, old.cells.width);
  const auto absence =
      static_cast<std::uint32_t>(std::clamp<std::int64_t>(past.generation - old.generation, 0, Past::oldest));
  // A pixel of another size tells who held these cells only inside a territory.
  const auto is_telling = [&](std::size_t x, std::size_t y) {
    if (old.side == past.side) return true;
    const auto width = static_cast<std::size_t>(old.size.width);
    const std::size_t at = y * width + x;
    if (!is_ground || x == 0 || y == 0 || x + 1 == width || at + width >= old.states.size()) return false;
    return std::ranges::all_of(std::array{at - 1, at + 1, at - width, at + width},
                               [&](std::size_t beside) { return old.states[beside] == old.states[at]; });
  };
  past.doubts.resize(past.size.area());
  for (const auto& [y, old_y] : pairs(past.size.height, past.cells.y, old.cells.y, old.cells.height)) {
    for (const auto& [x, old_x] : columns) {
      const std::size_t to = y * past.size.width + x;
      const std::size_t from = old_y * old.size.width + old_x;
      past.ages[to] = std::min(Past::oldest, old.ages[from] + absence);
      past.states[to] = old.states[from];
      past.formers[to] = old.formers[from];
      past.pictures[to] = old.pictures[from];
      past.doubts[to] = is_telling(old_x, old_y) ? absence / 2 : Past::oldest;
    }
  }
}

}  // namespace

Past& Pasts::of(Rect cells, int side, std::int64_t as_of, bool is_ground, const Past* whole) {
  const auto same =
      std::ranges::find_if(earlier_, [&](const Past& old) { return old.cells == cells && old.side == side; });
  Past& past = latest_.emplace_back(same != earlier_.end() ? std::move(*same) : Past(cells, side, as_of));
  if (same != earlier_.end()) {
    earlier_.erase(same);
  } else {
    for (const Past* old : sources_for(cells, side, whole)) carry_over(*old, past, is_ground);
  }
  return past;
}

/// From the least to the most trusted. The whole world's is always recent, so only finer ones come after it, and the
/// last picture's.
std::vector<const Past*> Pasts::sources_for(Rect cells, int side, const Past* whole) const {
  const int whole_side = whole != nullptr ? whole->side : INT_MAX;
  std::vector<const Past*> pasts;
  const auto add = [&](const Past& past) {
    if (past.side == side && past.cells.contains(cells)) pasts.clear();
    if (!intersection(past.cells, cells).empty()) pasts.push_back(&past);
  };
  if (whole != nullptr) add(*whole);
  for (const Past& past : aside_) {
    if (past.side == side && side < whole_side) add(past);
  }
  for (const Past& past : earlier_) {
    if (past.side <= side || past.side < whole_side) add(past);
  }
  return pasts;
}

void Pasts::end_pictures() {
  for (Past& past : std::exchange(earlier_, {})) set_aside(std::move(past));
  had_pictures_ = !latest_.empty();
}

void Pasts::set_aside(Past past) {
  // A pan leaves a row of pasts that hardly differ, and every few of them are enough.
  const auto share_in = [](const Past& part, const Past& other) {
    const auto area = [](Rect rect) { return static_cast<double>(rect.size().area()); };
    return part.side == other.side ? area(intersection(part.cells, other.cells)) / area(part.cells) : 0;
  };
  const auto is_mostly_in = [&](const Past& other) { return share_in(past, other) > 0.5; };
  const auto count = std::ssize(aside_);
  if (count >= 2 && is_mostly_in(aside_[count - 1]) && is_mostly_in(aside_[count - 2])) aside_.pop_back();
  const std::int64_t room = std::max(least_pixels_aside, pictures_aside * past.size.area());
  aside_.push_back(std::move(past));
  std::int64_t pixels = 0;
  const auto past_room = std::find_if(aside_.rbegin(), aside_.rend(),
                                      [&](const Past& kept) { return (pixels += kept.size.area()) > room; });
  aside_.erase(aside_.begin(), past_room.base());
}

}  // namespace warlife
