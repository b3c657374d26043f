#include "duel/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <span>

#include "duel/parting.hpp"
#include "warlife/error.hpp"

namespace warlife::duel {
namespace {

/// How often, counted from the last move, an unbounded field is examined for parts. Saved games depend on it.
constexpr std::size_t parting_interval = 32;

}  // namespace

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
  if (generation_ == 0) return turn_ ? void() : arrive();
  if (play) {
    if (ends_in_extinction()) return;
    seen_.assign(1, {cells_.shape(), cells_.counts()});
    parted_.reset();
  }
  if (!turn_) grow();
}

void Game::step() {
  assert(!turn_ && !outcome_);
  cells_ = cells_.next(field_);
  ++generation_;
  arrive();
}

bool Game::ends_in_extinction() {
  if (std::ranges::min(cells_.counts()) > 0) return false;
  outcome_ = Outcome::of(End::extinction, generation_, cells_.counts());
  turn_.reset();
  return true;
}

void Game::end_in_cycle(std::size_t first) {
  std::vector<Pair> phases(seen_.size() - first);
  std::ranges::transform(std::span(seen_).subspan(first), phases.begin(), &Seen::counts);
  const End end = phases.size() == 1 ? End::stable : End::cycle;
  outcome_ = Outcome::of(end, generation_, cells_.counts(), std::move(phases));
}

/// What happens at a new generation, up to the moves.
void Game::arrive() {
  if (ends_in_extinction()) return;
  const Shape shape = cells_.shape();
  const auto earlier = std::ranges::find_if(
      seen_, [&](const Seen& seen) { return seen.shape[0] == shape[0] && seen.shape[1] == shape[1]; });
  if (earlier != seen_.end()) return end_in_cycle(earlier - seen_.begin());
  if (parted_ && seen_.size() == parted_->first + parted_->second) {
    end_in_cycle(parted_->first);
    outcome_->is_parted = true;
    return;
  }
  if (terms_.is_unbounded() && !parted_ && !seen_.empty() && seen_.size() % parting_interval == 0) {
    if (const auto period = parted_period(cells_)) parted_.emplace(seen_.size(), *period);
  }
  if (terms_.is_unbounded() && generation_ == generation_limit) {
    outcome_ = Outcome::of(End::limit, generation_, cells_.counts());
    return;
  }
  seen_.push_back({shape, cells_.counts()});
  if (terms_.interval == 0 || generation_ == 0 || generation_ % terms_.interval != 0) return grow();
  turn_ = white;
}

void Game::grow() {
  if (!terms_.autosize || Rect{field_.x + 1, field_.y + 1, field_.width - 2, field_.height - 2}.contains(cells_.box()))
    return;
  field_ = {field_.x - 1, field_.y - 1, field_.width + 2, field_.height + 2};
  if (terms_.max_side && field_.width > *terms_.max_side)
    outcome_ = Outcome::of(End::size, generation_, cells_.counts());
}

}  // namespace warlife::duel
