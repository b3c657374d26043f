// Choosing a scenario, a rule or a ring by its looks, from thumbnails that run.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "viewer/actions.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "viewer/map_layer.hpp"
#include "viewer/model/edit/war_designs.hpp"
#include "viewer/model/watch/sample_worlds.hpp"

namespace warlife::viewer {
namespace {

/// A grid of buttons, each with a small running world, a name and a remark.
class Thumbnails {
 public:
  using Item = SampleWorlds::Sample;

  Thumbnails(std::vector<Item> items, Theme theme, int first, int last)
      : worlds_(std::move(items), theme, first, last), pictures_(worlds_.samples().size()) {}

  /// A button is at least `least_width` heights of the font wide. Returns the item that was pressed, if any.
  const Item* draw(App& app, double least_width, int remark_lines);

 private:
  bool draw_item(std::size_t index, float width, int remark_lines);

  SampleWorlds worlds_;
  std::deque<MapLayer> pictures_;
};

bool Thumbnails::draw_item(std::size_t index, float width, int remark_lines) {
  const Item& item = worlds_.samples()[index];
  const Size cells = item.scenario.size;
  const float inner = width - 2 * em(0.4);
  const ImVec2 picture{inner, std::round(inner * static_cast<float>(cells.height) / static_cast<float>(cells.width))};
  ImGui::PushID(static_cast<int>(index));
  const bool pressed = ImGui::Button("##item", {width, picture.y + em(2.2 + remark_lines)});
  ImGui::PopID();
  name_control(item.name);
  if (!ImGui::IsItemVisible()) return pressed;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 corner = ImGui::GetItemRectMin() + ImVec2{em(0.4), em(0.4)};
  pictures_[index].set(worlds_.map(index));
  list.AddRectFilled(corner, corner + picture, colours::well);
  pictures_[index].draw(list, Rect::of(cells), {corner.x, corner.y}, inner / static_cast<float>(cells.width), cells,
                        Edges::wrap);
  const ImVec2 words = corner + ImVec2{0, picture.y + em(0.3)};
  ImGui::PushFont(Style::bold());
  draw_text(list, words, elided(item.name, inner));
  ImGui::PopFont();
  draw_text(list, words + ImVec2{0, em(1.15)}, wrapped(item.remark, inner, remark_lines), colours::quiet);
  return pressed;
}

const Thumbnails::Item* Thumbnails::draw(App& app, double least_width, int remark_lines) {
  app.is_animating = true;
  const float room = ImGui::GetContentRegionAvail().x;
  const auto columns = static_cast<std::size_t>(std::max(1.0F, room / em(least_width)));
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width = std::floor((room + gap) / static_cast<float>(columns) - gap);
  const Item* chosen = nullptr;
  for (std::size_t index = 0; index < worlds_.samples().size(); ++index) {
    if (index % columns != 0) ImGui::SameLine();
    if (draw_item(index, width, remark_lines)) chosen = &worlds_.samples()[index];
  }
  return chosen;
}

}  // namespace

Dialog gallery_dialog(const App& app) {
  const auto thumbnails = std::make_shared<Thumbnails>(gallery_samples(), app.controller.settings.theme, 150, 1200);
  return {
      "Gallery", 67, [thumbnails](App& shown) {
        const Thumbnails::Item* chosen = thumbnails->draw(shown, 12, 3);
        if (chosen != nullptr) {
          unless_unsaved(shown, [&shown, name = chosen->name] {
            shown.controller.open("Opening " + name, [name] { return Opening{name, builtin_scenario(name), {name}}; });
          });
        }
        const bool surprises = toggle("Surprise me", true);
        tooltip(hint_for(action("Surprise me"), "Search for a few seconds, and open a new war"));
        if (surprises) perform(action("Surprise me"), shown);
        ImGui::SameLine();
        return ImGui::Button("Close") || surprises || chosen != nullptr;
      }};
}

namespace {

/// More would not be told apart in a thumbnail, and are slow to compile.
constexpr int most_shown_factions = 5;

/// Gives the rule to the chosen faction, or to all.
Event rule_event(const Controller& controller, Rule rule, bool for_all) {
  Event event = for_all ? Event() : controller.faction_event();
  event.rule = rule;
  return event;
}

std::shared_ptr<Thumbnails> rule_thumbnails(const Controller& controller, bool for_all) {
  std::vector<Thumbnails::Item> items;
  for (const auto& [name, spelling] : offered_rules) {
    Scenario scenario;
    scenario.size = {192, 128};
    scenario.fill = {0.45, Layout::territories};
    scenario.rules = controller.rules();
    try {
      rule_event(controller, parse_rule(spelling), for_all).apply(scenario.rules);
    } catch (const InputError&) {
      continue;  // this war has no room for its stages
    }
    for (int number = scenario.rules.size(); scenario.rules.size() > most_shown_factions; --number) {
      if (number != controller.faction()) scenario.rules.remove(number);
    }
    items.push_back({name, spelling, std::move(scenario)});
  }
  return std::make_shared<Thumbnails>(std::move(items), controller.settings.theme, 0, 400);
}

}  // namespace

Dialog named_rules_dialog(const App& app) {
  return {"Choose a rule", 62,
          [thumbnails = rule_thumbnails(app.controller, false), for_all = false](App& shown) mutable {
            Controller& controller = shown.controller;
            if (controller.rules().size() > 1) {
              caption("Give it to");
              if (const auto chosen = choice({"this faction", "every faction"}, for_all ? 1 : 0)) {
                for_all = *chosen == 1;
                thumbnails = rule_thumbnails(controller, for_all);
              }
              ImGui::SameLine(0, em(0.8));
              const std::string& name = controller.rules().faction(controller.faction()).name;
              paragraph(fmt::format("Each picture is this war, if {} took the rule.", for_all ? "all" : name),
                        colours::quiet);
            }
            const Thumbnails::Item* chosen = thumbnails->draw(shown, 9.5, 1);
            if (chosen != nullptr)
              controller.attempt([&] {
                controller.edit(Edit{rule_event(controller, parse_rule(chosen->remark), for_all), "Rule"});
              });
            return ImGui::Button("Close") || chosen != nullptr;
          }};
}

Dialog ring_dialog(const App& app) {
  const std::vector<RingOffer> offers = ring_offers(app.controller.rules(), most_shown_factions);
  std::vector<Thumbnails::Item> items(offers.size());
  std::ranges::transform(offers, items.begin(), [](const RingOffer& offer) {
    return Thumbnails::Item{offer.name, offer.remark, offer.sample};
  });
  return {"Hunt in a ring", 4 + 15.0 * static_cast<double>(offers.size()),
          [offers, thumbnails = std::make_shared<Thumbnails>(std::move(items), app.controller.settings.theme, 100, 900),
           starts_anew = app.controller.report().has_random_cells](App& shown) mutable {
            paragraph("Each faction hunts the next, and flees the one before. Click the war that you want.",
                      colours::quiet);
            const Thumbnails::Item* chosen = thumbnails->draw(shown, 14, 2);
            checkbox("Start a new war, with ground for all", starts_anew);
            if (chosen != nullptr) {
              const auto make = [&shown, starts_anew,
                                 rule = std::ranges::find(offers, chosen->name, &RingOffer::name)->rule] {
                shown.controller.attempt([&] {
                  shown.controller.make_ring(rule, starts_anew ? std::optional(shown.take_seed()) : std::nullopt);
                });
              };
              starts_anew ? before_new_war(shown, make) : make();
            }
            return ImGui::Button("Cancel") || chosen != nullptr;
          }};
}

}  // namespace warlife::viewer
