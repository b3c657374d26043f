#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/terminal/console.hpp"
#include "cli/terminal/terminal.hpp"
#include "core/text.hpp"
#include "duel/computer.hpp"
#include "duel/record.hpp"
#include "duel/search.hpp"
#include "io/values.hpp"
#include "viewer/viewer.hpp"

namespace warlife::cli {
namespace {

using namespace duel;

const std::vector<std::string_view> player_words = {"person", "gentle", "easy", "medium", "hard"};
const std::vector<std::string_view> action_words = {"play", "judge", "reply"};

std::string game_file(const Arguments& arguments) {
  if (!arguments.has("GAME")) throw InputError("name the file of a game's record");
  for (const char* option : {"--white", "--black", "--static", "--seed"}) {
    if (arguments.has(option)) throw InputError(fmt::format("{} is an option of `duel play`", option));
  }
  return arguments.all("GAME").front();
}

void judge(const Arguments& arguments) {
  const std::string file = game_file(arguments);
  const Outcome outcome = duel::judge(load_record(file), file);
  if (!arguments.has("--json")) return fmt::print("{}\n", outcome.sentence());
  const auto of = [&](Side side) { return Json{{"cells", outcome.cells[side]}, {"points", outcome.points[side]}}; };
  print_json({{"end", to_string(outcome.end)},
              {"generation", outcome.generation},
              {"white", of(white)},
              {"black", of(black)},
              {"explanation", outcome.sentence()}});
}

void reply(const Arguments& arguments) {
  const std::string file = game_file(arguments);
  const Record record = load_record(file);
  if (std::ssize(record.plays) != record.terms.cells)
    throw InputError(file + ": a reply needs a record with all of White's cells and no `black`");
  Terms terms = record.terms;
  terms.interval = 0;  // both sides will only pass, which is the same as a static game
  const Game game = replay({terms, record.plays, false, {}});
  const bool is_exact = count_placements(game) <= most_placements;
  Reply found;
  if (is_exact) {
    found = best_reply(game);
  } else {
    Random random(1);
    Budget budget(20'000'000, 20);
    found.placement = search_reply(game, random, budget);
  }
  Game ended = with_placed(game, found.placement);
  while (!ended.outcome()) ended.step();
  const Outcome outcome = ended.outcome().value();

  Json placement = Json::array();
  for (const Point cell : found.placement) placement.push_back({cell.x, cell.y});
  const bool is_best = is_exact || outcome.margin(black) == 4;
  if (!is_best) tell("There are too many placements to try them all; this is the best that a search found.");
  if (arguments.has("--json"))
    return print_json({{"placement", placement}, {"margin", outcome.margin(black)}, {"exact", is_best}});
  fmt::print("black = {}\n# {}\n", placement.dump(), outcome.sentence());
  if (is_exact && !terms.is_unbounded())
    fmt::print("# {} of the {} placements are as good.\n", with_commas(found.equals), with_commas(found.tried));
}

void play(const Arguments& arguments) {
  if (arguments.has("--json")) throw InputError("`duel play` has no --json");
  const auto parse_player = [](std::string_view text) {
    const std::size_t word = parse_word(text, player_words, "player");
    return word == 0 ? viewer::Player() : viewer::Player(static_cast<Level>(word - 1));
  };
  viewer::MatchStart match;
  if (arguments.has("GAME")) match.record = load_record(arguments.all("GAME").front());
  if (arguments.has("GAME") && arguments.has("--static")) throw InputError("--static: a record has its own terms");
  if (arguments.has("--static")) match.record.terms.interval = 0;
  match.players[white] = arguments.get("--white", parse_player).value_or(viewer::Player());
  // If the computer is given White, the person is Black.
  match.players[black] =
      arguments.get("--black", parse_player).value_or(match.players[white] ? viewer::Player() : Level::medium);
  if (!arguments.has("--white") && !arguments.has("--black")) match.give_turn_to_person();
  if (std::ranges::none_of(std::array{"GAME", "--white", "--black", "--static", "--seed"},
                           [&](const char* option) { return arguments.has(option); }))
    match = viewer::newcomer_match();
  if (!arguments.has("GAME") && std::ranges::count(match.players, viewer::Player(Level::gentle)) != 0 &&
      !arguments.has("--static"))
    match.record.terms = newcomer_terms;
  match.seed = arguments.get("--seed", parse_seed).value_or(match.seed);

  viewer::ViewerOptions options;
  options.until = 0;
  options.duel = match;
  const std::string war = builtin_scenarios().front();
  close_own_console();
  catch_interrupts();
  options.was_interrupted = was_interrupted;
  viewer::view({war, builtin_scenario(war), {war}}, options);
}

ExitStatus run_duel(const Arguments& arguments) {
  if (!arguments.has("ACTION")) throw InputError("say what to do: duel play, duel judge GAME or duel reply GAME");
  std::array{play, judge, reply}.at(parse_word(arguments.all("ACTION").front(), action_words, "action"))(arguments);
  return was_interrupted() ? interrupted : done;
}

}  // namespace

Command duel_command() {
  return {"duel",
          "The two-player game: play it, judge a record, or find Black's best reply",
          {{"Playing",
            {{"ACTION", "ACTION", "play, judge or reply", false, {action_words.begin(), action_words.end()}},
             {"GAME", "GAME", "A game's record; play goes on with it, or replays it"},
             {"--white",
              "P",
              "Who plays White first: person, gentle, easy, medium or hard (person)",
              false,
              {player_words.begin(), player_words.end()}},
             {"--black",
              "P",
              "The same for Black (gentle; medium with any other option)",
              false,
              {player_words.begin(), player_words.end()}},
             {"--static", "", "Play the static game, with no moves after the start"},
             {"--seed", "S", "Makes the computer play the same each time"}}},
           {"Results", {json_option}}},
          "Examples:\n  warlife duel play\n  warlife duel play --static --black hard\n  warlife duel judge game.toml\n "
          " warlife duel reply opening.toml --json",
          run_duel};
}

}  // namespace warlife::cli
