// What each of the page's orders does. Nearly all are one command of the Controller.

#include <algorithm>
#include <map>

#include "browser/session.hpp"
#include "io/load.hpp"
#include "io/run_result.hpp"
#include "io/scenario/scenario_reader.hpp"
#include "options/world_options.hpp"
#include "viewer/model/edit/war_designs.hpp"
#include "world/world_access.hpp"

namespace warlife::browser {
namespace {

using viewer::Controller;
using viewer::Edit;
using viewer::Place;
using viewer::Runner;

/// An order, with its fields by name.
class Order {
 public:
  Order(Session& own_session, const Json& json, Answer own_answer)
      : session(own_session), controller(own_session.controller), answer(std::move(own_answer)), json_(json) {}

  Session& session;
  Controller& controller;
  Answer answer;

  [[nodiscard]] bool has(const char* name) const { return json_.contains(name); }
  [[nodiscard]] const Json& at(const char* name) const { return json_.at(name); }
  [[nodiscard]] std::string text(const char* name) const { return at(name).get<std::string>(); }
  [[nodiscard]] double number(const char* name) const { return at(name).get<double>(); }
  [[nodiscard]] int whole(const char* name) const { return at(name).get<int>(); }
  [[nodiscard]] bool flag(const char* name) const { return json_.value(name, false); }
  [[nodiscard]] Place place() const { return {number("x"), number("y")}; }
  [[nodiscard]] Point cell() const { return controller.camera.cell_at(place()); }

  /// A field as the user typed it, if it is there.
  template <class Parser>
  auto typed(const char* name, Parser parser) const -> std::optional<decltype(parser(""))> {
    return has(name) ? std::optional(parser(text(name))) : std::nullopt;
  }

 private:
  const Json& json_;
};

// Opening and saving

Arguments overrides_of(const Order& order) {
  Arguments::Values values;
  std::vector<std::string_view> names;
  const OptionGroup known = override_options();
  for (const Option& option : known.options) names.emplace_back(option.name);
  const Json given = order.has("options") ? order.at("options") : Json::object();
  for (const auto& option : given.items()) {
    parse_word(option.key(), names, "option");
    values[option.key()] = option.value().get<std::vector<std::string>>();
  }
  return {std::move(values), [](std::string_view) {}};
}

/// `source` is a file that the worker has written, or a link or a name; `text` is what the user has pasted.
void open_source(const Order& order) {
  const std::optional<std::string> source = order.typed("source", [](std::string text) { return text; });
  const std::optional<std::string> pasted = order.typed("text", [](std::string text) { return text; });
  const std::optional<bool> runs = order.has("runs") ? std::optional(order.flag("runs")) : std::nullopt;
  order.controller.open("Opening", [=, overrides = overrides_of(order), can_ask = order.session.is_page] {
    viewer::Opening opening =
        pasted ? viewer::Opening{"pasted", load_text(decode_input("the clipboard", *pasted)), {}}
               : viewer::opening_of(source.value_or(builtin_scenarios().front()), scenario_from(source, overrides));
    check_browser_size(opening.scenario);
    if (!can_ask && is_far(opening.scenario))
      throw InputError("the link's generation is too long a way for an element; save that moment as a snapshot");
    if (runs) opening.scenario.presentation.runs = runs;
    return opening;
  });
}

void recover_journal(const Order& order) {
  const std::vector<viewer::Leftover> leftovers = order.controller.leftovers();
  if (leftovers.empty()) throw InputError("nothing has been kept");
  order.controller.recover(leftovers.front());
}

void save_file(const Order& order) {
  using viewer::Saving;
  const bool has_recipe = order.controller.report().recipe == viewer::Recipe::whole;
  const std::map<std::string, Saving> kinds = {{"scenario", has_recipe ? Saving::recipe : Saving::scenario},
                                               {"replay", Saving::replay},
                                               {"world", Saving::world},
                                               {"history", Saving::history},
                                               {"page", Saving::page}};
  const std::filesystem::path file = order.text("file");
  if (is_animation(file)) throw InputError("recordings need the desktop program");
  SaveOptions options = file.extension() == ".png" ? order.controller.view_options(4096) : SaveOptions();
  options.view = order.controller.view;
  options.theme = order.controller.settings.theme;
  options.legend = false;
  order.controller.save(kinds.at(order.text("what")), file, options);
}

/// Gives the link as it is once all earlier orders are done.
void make_link(const Order& order) {
  order.controller.order_always(
      [answer = order.answer, shown = order.controller.linked_presentation()](Runner& runner) {
        if (runner.document() == nullptr) return;
        Link link{packed_for_link(runner.timeline().replay()), shown};
        link.presentation.generation = runner.world().generation();
        *answer = fragment_of(link);
      });
}

void advance_world(const Order& order) {
  const std::int64_t generations = parse_generation(order.text("generations"));
  order.controller.order_always(
      [=, answer = order.answer, target = std::optional<std::int64_t>()](Runner& runner) mutable {
        if (runner.document() == nullptr) throw InputError("no world is open");
        if (!target) target = runner.world().generation() + generations;  // after a loss, this is called again
        const Seconds stepping = runner.step_to(*target);
        WorldAccess::audit(runner.world());
        *answer = run_result(runner.world(), generations, stepping,
                             runner.world().generation() == target ? "done" : "interrupted");
      });
}

void measure_device(const Order& order) {
  order.controller.set_running(false);
  order.controller.order_always([answer = order.answer](Runner& runner) {
    *answer = measure_engines([&](const std::string& part) { runner.run_task(part, let_others_work); });
  });
}

// Editing

void edit_faction(const Order& order) {
  order.controller.choose_faction(order.whole("number"));
  Event event = order.flag("all") ? Event() : order.controller.faction_event();
  event.name = order.typed("name", [](std::string_view text) { return std::string(trim(text)); });
  event.rule = order.typed("rule", parse_rule);
  event.colour = order.typed("colour", parse_colour);
  event.spontaneous =
      order.typed("odds", [](std::string_view text) { return trim(text).empty() ? 0 : parse_odds(text); });
  if (order.flag("remove")) event.change = Event::Change::remove;
  if (event.edits_rules()) order.controller.edit(Edit{event, order.flag("remove") ? "Remove faction" : "Edit faction"});
}

void edit_stance(const Order& order) {
  const auto stance = static_cast<Stance>(order.whole("stance"));
  order.controller.edit(Edit{
      viewer::stance_event(order.controller.rules(), order.whole("from"), order.whole("to"), stance), "Diplomacy"});
}

void edit_ties(const Order& order) {
  Event event;
  event.ties = parse_ties(order.text("ties"));
  order.controller.edit(Edit{event, "Ties"});
}

void randomise_world(const Order& order) {
  const Fill usual = order.controller.report().first_fill.value_or(viewer::ring_fill);
  const Fill fill{order.typed("fill", parse_density).value_or(usual.density > 0 ? usual.density : 0.5),
                  order.typed("layout", parse_layout).value_or(usual.layout)};
  order.controller.randomise(fill, parse_seed(order.text("seed")));
}

void resize_world(const Order& order) {
  const Size size = parse_size(order.text("size"));
  check_browser_size(size);
  const Edges edges = parse_edges(order.text("edges"));
  const viewer::Report& report = order.controller.report();
  if (!report.has_random_cells || !report.first_fill) return order.controller.resize(size, edges);
  // A random war starts anew, so that it fills its new world and its link stays short.
  order.controller.order_always([=, fill = *report.first_fill, seed = report.soup_seed](Runner& runner) {
    runner.replace_world("Resize", "Starting a new war", [&] {
      viewer::Opening opening = runner.document()->randomised(fill, seed, size, edges);
      opening.keeps_camera = false;
      return opening;
    });
  });
}

void clear_world(const Order& order) {
  Event event;
  event.fill = {0, Layout::mixed};
  order.controller.edit(Edit{event, "Clear"});
}

void use_tool(const Order& order) {
  viewer::Tools& tools = order.controller.tools;
  const std::string phase = order.text("phase");
  const int faction = order.controller.brush_faction();
  if (phase == "press") order.controller.edit(tools.press(order.cell(), faction));
  if (phase == "drag") order.controller.edit(tools.drag({order.cell()}, faction));
  if (phase == "release") order.controller.edit(tools.release(faction));
}

void choose_tool(const Order& order) {
  viewer::Tools& tools = order.controller.tools;
  if (order.has("tool")) {
    tools.choose(static_cast<viewer::Tool>(
        parse_word(order.text("tool"), {"move", "place", "erase", "wall", "select", "inspect"}, "tool")));
  }
  if (order.has("colonies")) tools.set_founds_colonies(order.flag("colonies"));
  if (!order.has("brush")) return;
  tools.has_chosen_brush = true;
  tools.brush_size = std::clamp(order.whole("brush"), 1, viewer::max_brush);
}

// Looking

void move_camera(const Order& order) {
  viewer::Camera& camera = order.controller.camera;
  order.session.gestures = order.whole("gesture");
  if (order.number("factor") != 1) camera.pinch(order.number("factor"), order.place());
  camera.pan({order.number("right"), order.number("down")});
}

void set_viewport(const Order& order) {
  order.controller.camera.set_viewport({0, 0, order.whole("width"), order.whole("height")});
  order.controller.chart_view.columns = order.whole("chart");
}

void set_look(const Order& order) {
  Controller& controller = order.controller;
  controller.view = order.typed("view", parse_view).value_or(controller.view);
  controller.settings.theme = order.typed("theme", parse_theme).value_or(controller.settings.theme);
}

void show_gallery(const Order& order) {
  order.session.gallery.reset();
  if (order.flag("shown"))
    order.session.gallery.emplace(viewer::gallery_samples(), order.controller.settings.theme, 150, 1200, wake);
}

using Action = void (*)(const Order&);

const std::map<std::string, Action> orders_without_world = {
    {"start", [](const Order&) {}},
    {"open", open_source},
    {"recover", recover_journal},
    {"files_named",
     [](const Order& order) {
       const Text text = read_input(order.text("source"));
       *order.answer = is_scenario(text.content) ? Json(files_named_in(text.content, text.name)) : Json::array();
     }},
    {"advance", advance_world},
    {"measure", measure_device},
    {"viewport", set_viewport},
    {"look", set_look},
    {"gallery", show_gallery},
    {"cancel", [](const Order& order) { order.controller.cancel(); }},
};

const std::map<std::string, Action> orders_for_world = {
    {"save", save_file},
    {"link", make_link},
    {"run", [](const Order& order) { order.controller.set_running(order.flag("running")); }},
    {"speed", [](const Order& order) { order.controller.set_speed(order.whole("index")); }},
    {"step", [](const Order& order) { order.controller.step(); }},
    {"step_back", [](const Order& order) { order.controller.step_back(); }},
    {"fast_forward",
     [](const Order& order) { order.controller.fast_forward(parse_generation(order.text("generations"))); }},
    {"go_to",
     [](const Order& order) { order.controller.go_to_generation(parse_generation(order.text("generation"))); }},
    {"reset", [](const Order& order) { order.controller.reset(true); }},
    {"undo", [](const Order& order) { order.controller.undo(); }},
    {"redo", [](const Order& order) { order.controller.redo(); }},
    {"faction", edit_faction},
    {"add_faction", [](const Order& order) { order.controller.add_faction(); }},
    {"stance", edit_stance},
    {"ties", edit_ties},
    {"ring",
     [](const Order& order) {
       order.controller.make_ring(parse_rule(viewer::hunting_rule), parse_seed(order.text("seed")));
     }},
    {"randomise", randomise_world},
    {"resize", resize_world},
    {"clear", clear_world},
    {"tool", choose_tool},
    {"stroke", use_tool},
    {"pin", [](const Order& order) { order.controller.tools.toggle_pin(order.cell()); }},
    {"escape", [](const Order& order) { order.controller.tools.escape(); }},
    {"gesture", move_camera},
    {"zoom", [](const Order& order) { order.controller.camera.zoom_by(order.number("factor"), order.place()); }},
    {"fit", [](const Order& order) { order.controller.fit_pattern(); }},
    {"find_front", [](const Order& order) { order.controller.find_action(); }},
};

}  // namespace

void carry_out(Session& session, const Json& order, const Answer& answer) {
  const std::string name = order.at("order").get<std::string>();
  if (name.starts_with("duel_")) return carry_out_in_duel(session, order, answer);
  if (orders_without_world.contains(name)) return orders_without_world.at(name)({session, order, answer});
  if (session.controller.has_world()) orders_for_world.at(name)({session, order, answer});
}

}  // namespace warlife::browser
