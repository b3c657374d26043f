#include "duel/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <span>

#include "core/cells/rectangles.hpp"
#include "duel/cells.hpp"
#include "warlife/error.hpp"
#include "world/repeats.hpp"

namespace warlife::duel {
namespace {

std::string cells_text(int count) { return fmt::format("{} cell{}", count, count == 1 ? "" : "s"); }

std::string standing(Pair cells) {
  if (cells[white] == cells[black]) return fmt::format("both have {}", cells_text(cells[white]));
  const Side leader = cells[white] > cells[black] ? white : black;
  return fmt::format("{} leads by {}, with {} to {}", to_string(leader), cells[leader] - cells[other(leader)],
                     cells_text(cells[leader]), cells[other(leader)]);
}

/// An unbounded field is tested with separated_period() every so many generations, counted from the last move. The
/// outcomes of saved games depend on this number.
constexpr std::size_t separation_interval = 32;

}  // namespace

std::string_view to_string(End end) {
  constexpr std::array names = {"extinction", "stable", "cycle", "size", "size"};  // the limit is scored like the size
  return names.at(static_cast<int>(end));
}

Pair points_for(Pair cells) {
  if (cells[white] == cells[black]) return cells[white] == 0 ? Pair{1, 1} : Pair{2, 2};
  const Side leader = cells[white] > cells[black] ? white : black;
  const int lead = cells[leader] - cells[other(leader)];
  Pair points{};
  points[other(leader)] = cells[other(leader)] == 0 ? 0 : 1;
  points[leader] = lead >= 6 ? 4 : (cells[other(leader)] == 0 && lead <= 2 ? 2 : 3);
  return points;
}

Outcome Outcome::of(End end, int generation, Pair last, std::vector<Pair> phases) {
  Outcome outcome{end, generation, last, points_for(last), std::move(phases), std::nullopt, 0};
  if (end != End::cycle) return outcome;
  int lead = 0;
  for (const Pair& counts : outcome.phases) lead += counts[white] - counts[black];
  outcome.points = {2, 2};
  if (lead == 0) return outcome;
  const Side side = outcome.picker.emplace(lead < 0 ? white : black);
  const auto worth = [&](Pair counts) { return points_for(counts)[side] - points_for(counts)[other(side)]; };
  outcome.pick(static_cast<int>(std::ranges::max_element(outcome.phases, {}, worth) - outcome.phases.begin()));
  return outcome;
}

void Outcome::pick(int chosen) {
  if (!picker) throw InputError("the game does not end in a cycle in which a side picks a phase");
  if (chosen < 0 || chosen >= std::ssize(phases))
    throw InputError(fmt::format("the cycle has {} phases", phases.size()));
  phase = chosen;
  cells = phases[chosen];
  points = points_for(cells);
}

std::string Outcome::repetition() const {
  return fmt::format("the field {} every {} generations",
                     is_separated ? "has split into parts that never meet again and repeat" : "repeats", phases.size());
}

std::string Outcome::sentence() const {
  std::string story;
  const Side survivor = cells[white] != 0 ? white : black;
  switch (end) {
    case End::extinction:
      story = cells[survivor] == 0 ? "both colours have died"
                                   : fmt::format("{} has died out and {} has {} left", to_string(other(survivor)),
                                                 to_string(survivor), cells_text(cells[survivor]));
      break;
    case End::stable: story = "the field stands still and " + standing(cells); break;
    case End::size: story = "the field has outgrown its greatest side and " + standing(cells); break;
    case End::limit: story = "the game has reached its limit and " + standing(cells); break;
    case End::cycle:
      story = repetition();
      story += !picker ? " with equal counts on average"
                       : fmt::format("; {} has fewer cells on average and picks a phase in which {}",
                                     to_string(*picker), standing(cells));
  }
  const std::string score = points[white] == points[black]
                                ? fmt::format("each gets {}", points[white])
                                : fmt::format("White gets {} and Black {}", points[white], points[black]);
  return fmt::format("At generation {} {}, so {}.", generation, story, score);
}

void Terms::validate() const {
  if (side < 2 || side > max_starting_side)
    throw InputError(fmt::format("the side is from 2 to {}", max_starting_side));
  if (max_side && autosize && (*max_side < side || *max_side > max_field_side))
    throw InputError(fmt::format("the maximum side is from the starting side, {}, to {}", side, max_field_side));
  if (cells < 3 || cells > max_cells)
    throw InputError(fmt::format("wrong number of cells: White places from 3 to {}, not {}", max_cells, cells));
  if (cells > side * side / 2 + 1)
    throw InputError(fmt::format("{} cells and {} do not fit a side of {}", cells, cells - 2, side));
  if (interval < 0 || interval > max_interval)
    throw InputError(fmt::format("the interval is from 1 to {}", max_interval));
}

Game::Game(const Terms& terms) : terms_(terms), field_{0, 0, terms.side, terms.side} { terms.validate(); }

int Game::cells_to_place() const {
  return generation_ == 0 && turn_ ? terms_.cells_of(*turn_) - cells_.counts()[*turn_] : 0;
}

std::string Game::objection(const Play& play) const {
  if (!turn_) return outcome_ ? "the game is over" : "it is nobody's turn";
  if (!play) return generation_ == 0 ? "a cell must be placed" : "";
  if (!field_.contains({play->x, play->y, 1, 1}))
    return fmt::format("({}, {}) is off the field, which runs from {} to {}", play->x, play->y, field_.x,
                       field_.right() - 1);
  const std::optional<Side> owner = cells_.at(*play);
  if (!owner || (generation_ != 0 && *owner != *turn_)) return "";
  return fmt::format("({}, {}) is occupied by {}", play->x, play->y, to_string(*owner));
}

void Game::play(const Play& play) {
  if (const std::string problem = objection(play); !problem.empty()) throw InputError(problem);
  if (play) cells_ = cells_.with(*play, cells_.at(*play) ? std::nullopt : turn_);
  if (cells_to_place() > 0) return;
  turn_ = turn_ == white ? std::optional(black) : std::nullopt;
  if (generation_ == 0) return turn_ ? void() : begin_generation();
  if (play) {
    if (ends_in_extinction()) return;
    // A move starts the search for a cycle afresh.
    seen_.assign(1, {cells_.shape(), cells_.counts()});
    separation_.reset();
  }
  if (!turn_) grow();
}

void Game::step() {
  assert(!turn_ && !outcome_);
  cells_ = cells_.next(field_);
  ++generation_;
  begin_generation();
}

bool Game::ends_in_extinction() {
  if (std::ranges::min(cells_.counts()) > 0) return false;
  outcome_ = Outcome::of(End::extinction, generation_, cells_.counts());
  turn_.reset();
  return true;
}

/// Ends the game in the cycle whose phases are seen_[first] and all after it.
void Game::end_in_cycle(std::size_t first) {
  std::vector<Pair> phases(seen_.size() - first);
  std::ranges::transform(std::span(seen_).subspan(first), phases.begin(), &Seen::counts);
  const End end = phases.size() == 1 ? End::stable : End::cycle;
  outcome_ = Outcome::of(end, generation_, cells_.counts(), std::move(phases));
}

/// Ends the game if this generation meets an ending. Otherwise it gives White the turn if moves are due, or else lets
/// the field grow.
void Game::begin_generation() {
  if (ends_in_extinction()) return;
  const Shape shape = cells_.shape();
  const auto has_shape = [&](const Seen& seen) { return seen.shape[0] == shape[0] && seen.shape[1] == shape[1]; };
  if (const auto period = last_seen_ago(seen_, has_shape)) return end_in_cycle(seen_.size() - *period);
  if (separation_ && seen_.size() == separation_->start + separation_->period) {
    end_in_cycle(separation_->start);
    outcome_->is_separated = true;
    return;
  }
  if (terms_.is_unbounded() && !separation_ && !seen_.empty() && seen_.size() % separation_interval == 0) {
    if (const auto period = separated_period(cells_)) separation_ = {seen_.size(), static_cast<std::size_t>(*period)};
  }
  if (terms_.is_unbounded() && generation_ == generation_limit) {
    outcome_ = Outcome::of(End::limit, generation_, cells_.counts());
    return;
  }
  seen_.push_back({shape, cells_.counts()});
  if (terms_.interval == 0 || generation_ == 0 || generation_ % terms_.interval != 0) return grow();
  turn_ = white;
}

/// With autosize, widens the field all round if a cell is on its border. Passing the maximum side ends the game.
void Game::grow() {
  if (!terms_.autosize || grown(field_, -1).contains(cells_.box())) return;
  field_ = grown(field_, 1);
  if (terms_.max_side && field_.width > *terms_.max_side)
    outcome_ = Outcome::of(End::size, generation_, cells_.counts());
}

}  // namespace warlife::duel
