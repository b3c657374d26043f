#include "viewer/model/match.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/cells/rectangles.hpp"
#include "core/os/background.hpp"
#include "duel/computer.hpp"

namespace warlife::viewer {

using namespace duel;

void MatchStart::give_turn_to_person() {
  const Side side = replay(record).turn().value_or(white);
  if (players.at(side) && !players.at(other(side))) std::swap(players[white], players[black]);
}

Player player_named(std::string_view name) {
  for (const Level level : {Level::gentle, Level::easy, Level::medium, Level::hard}) {
    if (name == to_string(level)) return level;
  }
  return std::nullopt;
}

MatchStart match_of(const Link& link) {
  return {record_of(link), {player_named(link.players[white]), player_named(link.players[black])}};
}

MatchStart newcomer_match() { return {{newcomer_terms, {}, false, {}}, {std::nullopt, Level::gentle}}; }

Match::Match(const MatchStart& start, std::function<void()> wake)
    : players_(start.players), seed_(start.seed), wake_(std::move(wake)), game_(start.record.terms) {
  restart(start.record);
  if (!start.is_unsaved) saved_plays_ = plays_;
}

void Match::restart(const Record& record) {
  stop_thinking();
  game_ = Game(record.terms);
  plays_.clear();
  sides_.clear();
  plan_.clear();
  phase_.reset();
  frames_ = {{{}, game_.field(), 0, {}}};
  for (const Play& play : record.plays) {
    while (!game_.turn() && !game_.outcome()) step();
    make(play);
  }
  while (record.is_finished && !game_.outcome()) game_.turn() ? make(std::nullopt) : step();
  if (record.is_finished && game_.outcome()->picker) pick_phase(record.phase.value_or(game_.outcome()->phase));
}

Record Match::record() const { return {game_.terms(), plays_, is_scored(), phase_}; }

void Match::save(const std::filesystem::path& file) {
  save_record(record(), file);
  saved_plays_ = plays_;
}

int Match::total(int seat) const {
  return totals_.at(seat) + (is_scored() ? game_.outcome()->points[seat_of(white) == seat ? white : black] : 0);
}

std::optional<Side> Match::last_pass() const {
  return plays_.empty() || plays_.back() ? std::nullopt : std::optional(sides_.back());
}

bool Match::awaits_phase() const {
  return game_.outcome() && game_.outcome()->picker && is_person(*game_.outcome()->picker) && !phase_;
}

const Match::Frame& Match::phase(int number) const {
  const int generation = game_.generation() - static_cast<int>(game_.outcome()->phases.size()) + number;
  return *(std::ranges::upper_bound(frames_, generation, {}, &Frame::generation) - 1);
}

void Match::make(const Play& play) {
  const std::optional<Side> side = game_.turn();
  game_.play(play);
  plays_.push_back(play);
  sides_.push_back(*side);
  if (std::erase(plan_, play) == 0 || game_.turn() != side) plan_.clear();
  if (play || game_.field() != frames_.back().field)
    frames_.push_back({game_.cells(), game_.field(), game_.generation(), play});
}

void Match::step() {
  game_.step();
  frames_.push_back({game_.cells(), game_.field(), game_.generation(), {}});
}

void Match::think() {
  stop_ = search_is_done_ = false;
  const Player player = players_.at(seat_of(game_.turn().value()));
  search_ = in_background([this, player, game = game_, seed = seed_ + 1'000'003 * games_ + plays_.size()] {
    std::vector<Play> plays = player ? duel::think(game, *player, seed, &stop_) : advise(game, seed, &stop_);
    std::string reason = player || stop_ ? "" : reason_for(game, plays, &stop_);
    search_is_done_ = true;
    wake_();
    return std::pair(std::move(plays), std::move(reason));
  });
}

void Match::stop_thinking() {
  stop_ = true;
  search_ = {};
  follows_hint_ = false;
}

bool Match::update() {
  if (search_.valid() && search_is_done_) std::tie(plan_, hint_reason_) = search_.get();
  if (!plan_.empty() && std::exchange(follows_hint_, false)) {
    for (const Play& cell : hint()) make(cell);
  }
  if (!game_.turn()) return !game_.outcome();
  if (!is_persons_turn() && plan_.empty() && !search_.valid()) think();
  return !is_persons_turn() && !plan_.empty();
}

void Match::proceed() {
  if (update()) game_.turn() ? make(Play(plan_.front())) : step();
}

void Match::play(const Play& play) {
  if (!is_persons_turn()) return;
  make(play);
  stop_thinking();
}

void Match::pick_phase(int number) {
  game_.pick_phase(number);
  phase_ = number;
}

bool Match::can_take_back() const {
  return std::ranges::any_of(sides_, [&](Side side) { return is_person(side); });
}

void Match::take_back() {
  if (!can_take_back()) return;
  if (phase_ && is_person(*game_.outcome()->picker)) return phase_.reset();
  Record earlier{game_.terms(), plays_, false, {}};
  while (!is_person(sides_[earlier.plays.size() - 1])) earlier.plays.pop_back();
  earlier.plays.pop_back();
  restart(earlier);
  while (!game_.turn()) step();
}

void Match::ask_for_hint() {
  if (is_persons_turn() && plan_.empty() && !search_.valid()) think();
}

void Match::place_for_person() {
  if (!is_persons_turn() || game_.cells_to_place() == 0) return;
  ask_for_hint();
  follows_hint_ = true;
}

int Match::generations_to_move(int generation) const {
  const int interval = std::max(1, game_.terms().interval);
  return interval - generation % interval;
}

Cells Match::preview(Cells cells, const Frame& frame) {
  const auto asked = std::tuple(cells.shape(), cells.box(), frame.field, frame.generation);
  if (std::exchange(previewed_, asked) == asked) return preview_;
  // A field that can grow does so in time for every birth, until the game ends by its size.
  const int most_side = game_.terms().max_side.value_or(INT32_MAX);
  for (int step = 1;
       step <= generations_to_move(frame.generation) && std::max(cells.box().width, cells.box().height) <= most_side;
       ++step)
    cells = cells.next(grown(frame.field, game_.terms().autosize ? step : 0));
  return preview_ = cells;
}

void Match::next_game() {
  if (!is_scored()) return;
  totals_ = {total(0), total(1)};
  ++games_;
  restart({game_.terms(), {}, false, {}});
}

}  // namespace warlife::viewer
