#include "engine/audit.hpp"

#include "core/cells/planes.hpp"
#include "core/random/spontaneous_rolls.hpp"
#include "engine/reference/reference_rules.hpp"

namespace warlife {
namespace {

/// More edits than this are taken together, as one rectangle.
constexpr std::size_t most_edits = 16;

/// The states in a rectangle of the endless plane that a torus tiles, or on which a world with dead edges lies.
class Window {
 public:
  explicit Window(Rect rect) : rect_(rect), states_(rect.size().area()) {}

  [[nodiscard]] Rect rect() const { return rect_; }
  [[nodiscard]] std::size_t index(int x, int y) const { return (y - rect_.y) * rect_.width + (x - rect_.x); }
  [[nodiscard]] int at(int x, int y) const { return states_[index(x, y)]; }
  void set(int x, int y, int state) { states_[index(x, y)] = static_cast<std::uint8_t>(state); }

 private:
  Rect rect_;
  std::vector<std::uint8_t> states_;
};

/// Calls `visit(x, y, in_world)` for each cell of the rectangle that is in the world, or that a torus repeats.
template <class Visitor>
void for_each_cell(const WorldParams& params, Rect rect, Visitor visit) {
  for_each_part(rect, params.size, params.edges, [&](Point offset, Rect part) {
    for (int y = 0; y < part.height; ++y) {
      for (int x = 0; x < part.width; ++x)
        visit(rect.x + offset.x + x, rect.y + offset.y + y, Point{part.x + x, part.y + y});
    }
  });
}

Window read_window(const WorldParams& params, Rect rect, const Auditor::Reader& read) {
  Window window(rect);
  const int width = params.size.width;
  const auto read_columns = [&](int first, int world_first, int columns) {
    for_each_piece(rect.y, rect.bottom(), params.size.height, params.edges, [&](int top, int world_top, int rows) {
      const Patch cells = read({world_first, world_top, std::min(columns, width), rows});
      for_each_cell(params, {first, top, columns, rows}, [&](int x, int y, Point in_world) {
        window.set(x, y, cells.get(in_world.x - world_first, y - top));
      });
    });
  };
  if (rect.width >= width) {
    read_columns(rect.x, 0, rect.width);  // a narrow torus may go into it many times, and is read once
  } else {
    for_each_piece(rect.x, rect.right(), width, params.edges, read_columns);
  }
  return window;
}

/// The window in `generation`, from the one before. It loses a cell on each side.
Window stepped(const Window& now, const WorldParams& params, std::int64_t generation,
               const std::vector<SpontaneousRolls>& by_faction, reference::NormalSteps& normal_step) {
  Window next(grown(now.rect(), -1));
  const Rect rect = next.rect();
  std::vector<reference::Rolls> rolls(rect.size().area());
  params.for_each_piece_of_rows(rect.y, rect.bottom(), [&](int top, int world_top, int rows) {
    for_each_piece(rect.x, rect.right(), params.size.width, params.edges, [&](int left, int world_left, int columns) {
      for (const SpontaneousRolls& chance : by_faction) {
        chance.for_each_hit(params.seed, generation, {world_left, world_top, columns, rows}, [&](int x, int y) {
          rolls[next.index(x - world_left + left, y - world_top + top)].add(chance.faction());
        });
      }
    });
  });
  for_each_cell(params, rect, [&](int x, int y, Point) {
    const int normal =
        normal_step(now.at(x, y), {now.at(x - 1, y - 1), now.at(x, y - 1), now.at(x + 1, y - 1), now.at(x - 1, y),
                                   now.at(x + 1, y), now.at(x - 1, y + 1), now.at(x, y + 1), now.at(x + 1, y + 1)});
    next.set(x, y, reference::with_rolls(now.at(x, y), normal, rolls[next.index(x, y)]));
  });
  return next;
}

/// `expected(x, y, in_world)` is what a cell should be.
template <class Expected>
std::optional<Difference> first_difference(const Window& got, const WorldParams& params, std::int64_t generation,
                                           Expected expected) {
  std::optional<Difference> first;
  for_each_cell(params, got.rect(), [&](int x, int y, Point in_world) {
    const int right = expected(x, y, in_world);
    if (first || got.at(x, y) == right) return;
    first = {generation, Point{in_world.x, params.world_row(in_world.y)}, 0, static_cast<std::uint64_t>(got.at(x, y)),
             static_cast<std::uint64_t>(right)};
  });
  return first;
}

}  // namespace

std::vector<Rect> windows_on_seams(Size world, int part_height, std::minstd_rand& random) {
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  // With dead edges, the windows on the first row and column do not reach the last ones, so those take turns.
  std::vector<int> rows = {below(2) * world.height, below(world.height)};
  if (const int borders = (world.height - 1) / part_height; borders > 0)
    rows.push_back((1 + below(borders)) * part_height);
  std::vector<Rect> windows;
  for (const int y : rows) {
    windows.push_back(audit_window({below(2) * world.width, y}));
    windows.push_back(audit_window({below(world.width), y}));
  }
  return windows;
}

void Auditor::begin_pass(std::int64_t from_generation, int generations) { pass_ = {from_generation, generations}; }

void Auditor::before_edit(Rect cells) {
  if (pass_.edits.size() < most_edits) pass_.edits.emplace_back();
  pass_.edits.back() = hull(pass_.edits.back(), cells);
}

void Auditor::before_change_of(const RuleSet& rules) {
  if (!pass_.rules) pass_.rules = rules;
}

void Auditor::forget() {
  pass_ = {};
  found_.reset();
}

bool Auditor::is_edited(const WorldParams& params, Rect cells) const {
  bool is_edited = false;
  for_each_part(cells, params.size, params.edges, [&](Point, Rect part) {
    for (const Rect edit : pass_.edits) is_edited = is_edited || !intersection(edit, part).empty();
  });
  return is_edited;
}

std::optional<Difference> Auditor::audit_pass(WorldParams params, const Reader& now, const Reader& other,
                                              const Chooser& choose) {
  if (found_ || share_ == 0 || pass_.generations == 0) return found_;
  const auto start = Clock::now();
  if (pass_.rules) params.rules = *pass_.rules;
  const std::vector<SpontaneousRolls> rolls = rolls_of(params.rules);
  reference::NormalSteps normal_step(params.rules);
  for (const Rect rect : choose(random_)) {
    const Rect with_halo = grown(rect, pass_.generations);
    if (rect.empty() || is_edited(params, with_halo)) continue;
    Window expected = read_window(params, with_halo, pass_.has_ended ? other : now);
    for (int step = 1; step <= pass_.generations; ++step)
      expected = stepped(expected, params, pass_.from_generation + step, rolls, normal_step);
    found_ = first_difference(read_window(params, rect, pass_.has_ended ? now : other), params,
                              pass_.from_generation + pass_.generations,
                              [&](int x, int y, Point) { return expected.at(x, y); });
    if (found_) break;
  }
  last_cost_ = Clock::now() - start;
  credit_ -= last_cost_;
  return found_;
}

std::optional<Difference> Auditor::audit_fill(const WorldParams& params, const FillPlan& plan, const Reader& now,
                                              const Chooser& choose) {
  if (share_ == 0) return std::nullopt;
  for (const Rect rect : choose(random_)) {
    found_ = first_difference(read_window(params, rect, now), params, params.generation, [&](int, int, Point in_world) {
      return reference::filled_cell(plan, in_world.x, params.world_row(in_world.y));
    });
    if (found_) break;
  }
  return found_;
}

}  // namespace warlife
