#include "viewer/dialogs/dialogs.hpp"

#include "core/text.hpp"
#include "io/values.hpp"
#include "viewer/duel/screen.hpp"

namespace warlife::viewer {
namespace {

constexpr double caption_indent = 7.5;

class MatchForm {
 public:
  explicit MatchForm(const Match& match)
      : players_(match.players()),
        terms_(match.game().terms()),
        side_(std::to_string(terms_.side)),
        max_side_(terms_.max_side ? std::to_string(*terms_.max_side) : ""),
        cells_(std::to_string(terms_.cells)),
        interval_(std::to_string(terms_.interval == 0 ? 3 : terms_.interval)) {}

  bool operator()(App& app) {
    draw_player("White first", players_[0]);
    draw_player("Black first", players_[1]);
    caption("Game", caption_indent);
    if (const auto kind = choice({"static", "dynamic"}, terms_.interval == 0 ? 0 : 1)) terms_.interval = *kind;
    if (terms_.interval != 0) draw_number("Interval", interval_, "generations between moves");
    draw_number("White's cells", cells_, "Black has two fewer");
    draw_number("Side", side_, "of the starting field");
    caption("", caption_indent);
    checkbox("Autosize: grow when a cell is on the rim", terms_.autosize);
    if (terms_.autosize) draw_number("Maximum side", max_side_, "leave it empty for none");
    return confirm_row(app, "Start", [&] {
      unless_game_unsaved(
          app, [&app, start = MatchStart{{typed_terms(), {}, false, {}}, players_}] { app.start_duel(start); });
      return true;
    });
  }

 private:
  static void draw_player(const char* name, Player& player) {
    caption(name, caption_indent);
    ImGui::PushID(name);
    if (const auto chosen =
            choice({"person", "gentle", "easy", "medium", "hard"}, player ? 1 + static_cast<int>(*player) : 0))
      player = *chosen == 0 ? Player() : static_cast<duel::Level>(*chosen - 1);
    ImGui::PopID();
  }

  static void draw_number(const char* name, std::string& text, std::string_view remark) {
    caption(name, caption_indent);
    ImGui::PushID(name);
    ImGui::SetNextItemWidth(em(4));
    text_input("##number", text);
    ImGui::PopID();
    ImGui::SameLine();
    label(remark, colours::quiet);
  }

  [[nodiscard]] duel::Terms typed_terms() const {
    const auto number = [](const char* name, const std::string& text) {
      return in_context(name, [&] { return static_cast<int>(parse_whole(text, 1, 1'000'000)); });
    };
    const bool has_maximum = terms_.autosize && !trim(max_side_).empty();
    const duel::Terms terms{number("Side", side_), terms_.autosize,
                            has_maximum ? std::optional(number("Maximum side", max_side_)) : std::nullopt,
                            number("White's cells", cells_), terms_.interval == 0 ? 0 : number("Interval", interval_)};
    terms.validate();
    return terms;
  }

  std::array<Player, 2> players_;
  duel::Terms terms_;
  std::string side_;
  std::string max_side_;
  std::string cells_;
  std::string interval_;
};

}  // namespace

void open_game(App& app, const std::filesystem::path& file) {
  const Match& match = *app.match;
  MatchStart start{duel::load_record(file), match.players()};
  start.give_turn_to_person();
  unless_game_unsaved(app, [&app, start] { app.start_duel(start); });
}

void unless_game_unsaved(App& app, const std::function<void()>& action) {
  if (!app.match || !app.match->has_unsaved_plays()) return action();
  offer_to_save(
      app, "Save the duel first?", "This game has plays that are in no file.",
      [&app, action] { return save_game_dialog(app, action); }, action);
}

Dialog new_match_dialog(const Match& match) { return {"New match", 32, MatchForm(match)}; }

Dialog open_game_dialog(const App& app) {
  return {"Open a game", 36, [browser = FileBrowser(app.folder, "")](App& shown) mutable {
            return browser.ask(shown, "Open", [&](const std::filesystem::path& file) {
              open_game(shown, file);
              return true;
            });
          }};
}

Dialog save_game_dialog(const App& app, std::function<void()> then) {
  return {"Save the game", 36,
          [browser = FileBrowser(app.folder, "game.toml"), then = std::move(then)](App& shown) mutable {
            return browser.ask(shown, "Save", [&](std::filesystem::path file) {
              if (!file.has_extension()) file += ".toml";
              if (!browser.may_write(file)) return false;
              shown.match->save(file);
              shown.controller.tell("Saved " + file.string());
              if (then) then();
              return true;
            });
          }};
}

Dialog duel_rules_dialog() {
  return {
      "The duel", 38, [](App& app) {
        for (const char* text :
             {"Cells live by Conway's rule, counting both colours: a cell survives with two or three neighbours, and "
              "is born with three. A newborn has the colour of most of its parents.",
              "White places its cells, and then Black places two fewer. In the static game you then only watch. In the "
              "dynamic game, every few generations, White and then Black may add a cell, remove one of the other's, or "
              "pass.",
              "The game ends when a colour has no cells, when the pattern repeats, or when the field outgrows its "
              "maximum side.",
              "If one colour dies it gets 0, and the other 2 with one or two cells, 3 with up to five, and 4 with "
              "more. If both die, 1 each. If both live, equal counts give 2 each; otherwise the smaller gets 1, and "
              "the larger 3, or 4 for a lead of six. In a cycle, the colour with fewer cells on average picks the "
              "phase that is scored."})
          paragraph(text);
        paragraph(
            "Keys: Space passes or skips ahead, Backspace takes back, H hints, P previews, Enter starts the next game, "
            "and the arrows go through the game. The duel follows the Black&White game of \"Games of Life in Colour\".",
            colours::quiet);
        return toggle("Close", true) || app.entered();
      }};
}

}  // namespace warlife::viewer
