// The page's duel: its orders, and what it shows. The page sets the pace, by asking for each step.

#include "browser/session.hpp"
#include "io/values.hpp"
#include "viewer/model/match_words.hpp"

namespace warlife::browser {
namespace {

using duel::Side;
using viewer::Match;

void start_duel(Session& session, viewer::MatchStart start, const std::array<std::string, 2>& players) {
  std::optional<Side> friends_side;
  for (const Side side : {duel::white, duel::black}) {
    start.players.at(side) = viewer::player_named(players.at(side));
    if (players.at(side) == "friend") friends_side = side;
  }
  start.record.terms.validate();
  session.shows_duel = false;  // in case the record is illegal
  session.duel.emplace(start, friends_side);
  session.shows_duel = true;
  session.controller.set_running(false);
}

/// A record does not say who played it, so it goes on between two persons.
void open_duel(Session& session, const std::string& source) {
  const std::array<std::string, 2> persons = {"person", "person"};
  start_duel(session, {duel::load_record(source)}, is_link(source) ? parse_link(source).players : persons);
}

viewer::MatchStart new_match(const Json& order) {
  viewer::MatchStart start = viewer::newcomer_match();
  if (!order.value("is_roomy", true)) start.record.terms = {};
  if (order.value("is_static", false)) start.record.terms.interval = 0;
  return start;
}

Json cells_frame(const duel::Cells& cells) {
  Json list = Json::array();
  for (const duel::Cell& cell : cells.list()) list.push_back({cell.at.x, cell.at.y, cell.side});
  return list;
}

Json play_frame(const duel::Play& play) { return play ? Json{play->x, play->y} : Json(); }

/// With a friend at another screen, each is told as "you".
std::string player_name(const Duel& shown, Side side) {
  if (!shown.friends_side) return viewer::name_of(shown.match, shown.match.seat_of(side));
  return side == shown.friends_side ? "Your friend" : "You";
}

}  // namespace

bool Duel::awaits_friend() const {
  const duel::Game& game = match.game();
  return friends_side && (match.awaits_phase() ? game.outcome()->picker : game.turn()) == friends_side;
}

Link Duel::link(bool is_for_friend) const {
  Link made{packed_for_link(duel::record_text(match.record()))};
  for (const Side side : {duel::white, duel::black}) {
    const viewer::Player player = match.players().at(match.seat_of(side));
    const bool is_friend = friends_side && (side == friends_side) != is_for_friend;
    made.players.at(side) = player ? to_string(*player) : (is_friend ? "friend" : "person");
  }
  return made;
}

void carry_out_in_duel(Session& session, const Json& order, const Answer& answer) {
  const std::string name = order.at("order").get<std::string>();
  if (name == "duel_new")
    return start_duel(session, new_match(order), order.at("players").get<std::array<std::string, 2>>());
  if (name == "duel_open") return open_duel(session, order.at("source").get<std::string>());
  if (!session.duel) return;
  if (name == "duel_leave" || name == "duel_resume") session.shows_duel = name == "duel_resume";
  if (name == "duel_resume") session.controller.set_running(false);

  Duel& own = *session.duel;
  Match& match = own.match;
  if (name == "duel_proceed") {
    match.update();  // in which the computer thinks, if it has to
    match.proceed();
  }
  if (name == "duel_link") *answer = fragment_of(own.link(true));
  if (name == "duel_record") *answer = duel::record_text(match.record());
  if (name == "duel_take_back" && !own.friends_side) match.take_back();
  if (name == "duel_next" && match.is_scored()) {
    match.next_game();
    if (own.friends_side) own.friends_side = other(*own.friends_side);
  }
  if (own.awaits_friend()) return;
  if (name == "duel_play") match.play(Point{order.at("x").get<int>(), order.at("y").get<int>()});
  if (name == "duel_pass") match.play(std::nullopt);
  if (name == "duel_hint") match.ask_for_hint();
  if (name == "duel_place_for_me") match.place_for_person();
  if (name == "duel_phase" && match.awaits_phase()) match.pick_phase(order.at("phase").get<int>());
}

Json duel_frame(Duel& shown) {
  Match& match = shown.match;
  // Here the computer thinks in one go, so it starts only when the page, having shown whose turn it is, says proceed.
  if (match.is_persons_turn()) match.update();
  const duel::Game& game = match.game();
  const std::optional<duel::Outcome>& outcome = game.outcome();
  const Match::Frame& frame =
      match.is_scored() && outcome->picker ? match.phase(outcome->phase) : match.frames().back();
  const bool may_play = match.is_persons_turn() && !shown.awaits_friend();

  Json sides = Json::array();
  for (const Side side : {duel::white, duel::black}) {
    sides.push_back({{"colour", to_string(side)},
                     {"player", player_name(shown, side)},
                     {"cells", (match.is_scored() ? outcome->cells : game.cells().counts()).at(side)},
                     {"points", match.total(match.seat_of(side))},
                     {"is_on_turn", game.turn() == side}});
  }
  Json hint = Json::array();
  for (const duel::Play& play : match.hint()) {
    if (play) hint.push_back(play_frame(play));
  }
  Json phases = Json::array();
  if (match.awaits_phase() && !shown.awaits_friend()) phases = outcome->phases;
  return {{"field", {frame.field.x, frame.field.y, frame.field.width, frame.field.height}},
          {"cells", cells_frame(frame.cells)},
          {"coming", may_play ? cells_frame(match.preview(frame.cells, frame)) : Json::array()},
          {"last_play", play_frame(match.last_play())},
          {"hint", hint},
          {"generation", game.generation()},
          {"sides", sides},
          {"goal", viewer::goal_of(match)},
          {"state", match.is_scored() ? viewer::verdict_of(match) : viewer::state_of(match)},
          {"advice", match.is_scored() ? outcome->sentence() : (may_play ? viewer::turn_advice(match).text : "")},
          {"terms", viewer::terms_text(game)},
          {"may_play", may_play},
          {"is_placing", game.cells_to_place() > 0},
          {"may_proceed", !outcome && !match.is_persons_turn()},
          {"may_take_back", match.can_take_back() && !shown.friends_side},
          {"is_scored", match.is_scored()},
          {"has_friend", shown.friends_side.has_value()},
          {"awaits_friend", shown.awaits_friend()},
          {"phases", phases},
          {"frames", match.frames().size()}};  // so that every step makes a new frame
}

}  // namespace warlife::browser
