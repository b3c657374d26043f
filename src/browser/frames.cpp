// What the page shows of the war. Pictures are given by where they are, and the worker takes them from there at once.

#include <algorithm>

#include "browser/session.hpp"
#include "core/text.hpp"
#include "io/media/colours.hpp"
#include "io/values.hpp"
#include "viewer/model/advice.hpp"
#include "viewer/model/edit/war_designs.hpp"
#include "viewer/model/watch/war_in_words.hpp"

namespace warlife::browser {
namespace {

using viewer::Controller;
using viewer::Report;

constexpr viewer::WindowWords page_words{
    .new_war = "Randomise",
    .randomise = "Randomise",
    .keeping = "Share gives a link to this war, as it is now.",
    .diplomacy = "Under Diplomacy, change who hunts whom.",
    .looking = "Zoom in and pick a cell, to learn why it lives or dies.",
    .inspecting = "Pick a cell, to learn why it lives or dies.",
    .running = "Press Play to run, or Step for one generation.",
    .patterns = "Fit shows the whole pattern. Pick a cell, to learn why it lives or dies."};

/// Browsers limit how often a page may change its address.
constexpr Seconds address_interval{1};

Json rect_frame(Rect rect) { return {rect.x, rect.y, rect.width, rect.height}; }

Json pieces_frame(const viewer::Map& map) {
  Json pieces = Json::array();
  for (const viewer::Map::Piece& piece : map.pieces) {
    pieces.push_back({{"cells", rect_frame(piece.cells)},
                      {"width", piece.size.width},
                      {"height", piece.size.height},
                      {"texels", reinterpret_cast<std::uintptr_t>(piece.texels.data())},
                      {"on_device", piece.on_device ? piece.on_device->handle : 0}});
  }
  return {{"scale", map.scale}, {"pieces", pieces}};
}

Json legend_frame(const Legend& legend) {
  Json ramp = Json::array();
  for (const Colour colour : legend.ramp) ramp.push_back(to_string(colour));
  return {{"title", legend.title}, {"ramp", ramp}, {"start", legend.ramp_start}, {"end", legend.ramp_end}};
}

Json camera_frame(const Session& session) {
  const Controller& controller = session.controller;
  const viewer::Place origin = controller.camera.to_screen({});
  const std::optional<Point>& pinned = controller.tools.pinned();
  const Point pin = controller.camera.unwrapped(pinned.value_or(Point{}));
  return {{"x", origin.x},
          {"y", origin.y},
          {"zoom", controller.camera.zoom()},
          {"is_moving", controller.camera.is_moving()},
          {"gesture", session.gestures},
          {"pinned", pinned ? Json{pin.x, pin.y} : Json()}};
}

Json status_frame(const Controller& controller) {
  const Report& report = controller.report();
  Json populations = Json::array();
  for (int number = 1; number <= controller.rules().size(); ++number) {
    const std::optional<int> reported = report.rules.find(controller.rules().id(number));
    populations.push_back(reported ? report.populations.at(*reported - 1) : 0);
  }
  return {{"generation", report.generation},
          {"populations", populations},
          {"rate", report.generations_per_second},
          {"engine", report.engine},
          {"device", report.device}};
}

Json controls_frame(const Session& session) {
  const Controller& controller = session.controller;
  const Report& report = controller.report();
  constexpr std::array tools = {"move", "place", "erase", "wall", "select", "inspect"};
  return {{"running", controller.is_running()},
          {"speed", controller.speed()},
          {"speed_count", viewer::speed_count(report.edges)},
          {"undo", report.undo_name},
          {"redo", report.redo_name},
          {"far_generation", controller.far_generation().value_or(0)},
          {"has_duel", session.duel.has_value()},
          {"advice", viewer::advice_for(controller, page_words)},
          {"faction", controller.faction()},
          {"tool", tools.at(static_cast<std::size_t>(controller.tools.tool()))},
          {"brush", controller.tools.brush_size},
          {"colonies", controller.tools.founds_colonies},
          {"view", to_string(controller.view)},
          {"theme", to_string(controller.settings.theme)},
          {"background", to_string(background_of(controller.settings.theme))}};
}

Json war_frame(const Controller& controller) {
  const Report& report = controller.report();
  const RuleSet& rules = controller.rules();
  Json factions = Json::array();
  for (int number = 1; number <= rules.size(); ++number) {
    const Faction& faction = rules.faction(number);
    Json stances = Json::array();
    for (int other = 1; other <= rules.size(); ++other) stances.push_back(stance_of(rules, number, other));
    factions.push_back({{"id", rules.id(number)},
                        {"name", faction.name},
                        {"rule", to_string(faction.rule)},
                        {"colour", to_string(faction.colour)},
                        {"shown_colour", to_string(controller.colour(number))},
                        {"odds", faction.spontaneous == 0 ? "" : with_commas(faction.spontaneous)},
                        {"stances", stances}});
  }
  Json lines = Json::array();
  for (const viewer::WarInWords::Line& line : viewer::WarInWords(rules, 1, 5).lines) lines.push_back(line.text);
  const Fill fill = report.first_fill.value_or(viewer::ring_fill);
  return {{"number", report.world_number},
          {"name", report.name},
          {"description", report.description},
          {"width", report.size.width},
          {"height", report.size.height},
          {"edges", to_string(report.edges)},
          {"seed", std::to_string(report.soup_seed)},
          {"fill", fill.density},
          {"layout", to_string(fill.layout)},
          {"ties", to_string(rules.ties())},
          {"factions", factions},
          {"lines", lines},
          {"warnings", rules.warnings()}};
}

/// What never changes.
Json choices_frame() {
  Json stances = Json::array();
  for (int stance = 0; stance <= static_cast<int>(Stance::ignores); ++stance)
    stances.push_back(to_string(static_cast<Stance>(stance)));
  return {{"speeds", viewer::speeds}, {"stances", stances},  {"rules", viewer::offered_rules},
          {"layouts", layout_words},  {"views", view_words}, {"themes", theme_words}};
}

Json chart_frame(const viewer::Chart& chart, Theme theme) {
  Json lines = Json::array();
  for (const History::Member& member : chart.members) {
    const auto found = chart.series.lines().find(member.id);
    if (found == chart.series.lines().end()) continue;
    Json points = Json::array();
    for (const Series::Span& span : found->second) {
      if (!span.empty()) points.push_back({span.generation, span.least, span.most, span.population});
    }
    lines.push_back({{"colour", to_string(themed(theme, member.id, member.faction.colour))}, {"points", points}});
  }
  Json marks = Json::array();
  for (const viewer::Milestone& mark : chart.milestones)
    marks.push_back({{"generation", mark.generation}, {"text", mark.text()}});
  return {
      {"first", chart.range.first}, {"last", chart.range.last}, {"now", chart.now}, {"lines", lines}, {"marks", marks}};
}

Json inspection_frame(const Controller& controller) {
  const std::shared_ptr<const viewer::Inspection> found = controller.report().inspection;
  if (!found || !controller.tools.pinned()) return nullptr;
  const Explanation& explanation = found->explanation;
  const auto colour_of = [&](int state) {
    return state == 0 ? Json() : Json(to_string(controller.colour(found->rules, state)));
  };
  Json around = Json::array();
  for (const int state : explanation.neighbours) around.push_back(colour_of(state));
  around.insert(around.begin() + 4, colour_of(explanation.state));
  Json claims = Json::array();
  for (int number = 1; number <= found->rules.size(); ++number) {
    const Explanation::Claim& claim = explanation.claims[number - 1];
    if (!found->rules.faction(number).rule.is_wall && (explanation.state == 0 || explanation.state == number))
      claims.push_back({{"name", found->rules.faction(number).name},
                        {"count", claim.count},
                        {"rule", to_string(found->rules.faction(number).rule)},
                        {"qualifies", claim.qualifies}});
  }
  const bool is_unknown = controller.is_running() && found->origin == viewer::CellHistory::unknown;
  return {{"x", found->cell.x},
          {"y", found->cell.y},
          {"is_empty", explanation.state == 0},
          {"outcome", explanation.outcome},
          {"reason", explanation.reason + ' ' + explanation.weights},
          {"origin", is_unknown ? "Pause to learn how it came to be so." : found->origin},
          {"around", around},
          {"claims", claims}};
}

Json task_frame(const Report& report) {
  if (!report.task) return nullptr;
  return {{"text", report.task->text()}, {"done", report.task->done ? Json(*report.task->done) : Json()}};
}

Json notice_frame(const Controller& controller) {
  if (!controller.notice) return nullptr;
  return {{"text", controller.notice->text},
          {"is_error", controller.notice->is_error},
          {"time", Seconds(controller.notice_time.time_since_epoch()).count()}};
}

}  // namespace

/// Packing is an order, which interrupts the stepping. So it is done only when the events have changed, and the rest
/// of the address is put together here.
void Framer::follow_address(Session& session) {
  Controller& controller = session.controller;
  const std::pair now{controller.report().world_number, controller.report().furthest.entry};
  if (controller.is_waiting() || controller.tools.is_dragging() || std::exchange(packed_at_, now) == now) return;
  controller.order_always([this](viewer::Runner& runner) {
    packed_.clear();
    try {
      packed_ = packed_for_link(runner.timeline().replay());
    } catch (const InputError&) {
      // The address then has no war, and Share says why.
    }
  });
}

Json Framer::address(const Session& session) const {
  if (session.shows_duel) return fragment_of(session.duel->link(false));
  return packed_.empty() ? "" : fragment_of({packed_, session.controller.linked_presentation()});
}

Json Framer::next(Session& session) {
  Controller& controller = session.controller;
  const auto now = Clock::now();
  controller.camera.animate(std::min(0.03, Seconds(now - std::exchange(last_frame_, now)).count()));
  controller.send(1.0 / 60);

  Json frame = Json::object();
  const auto show = [&](const char* name, Json part) {
    if (!shown_.contains(name) || shown_[name] != part) frame[name] = shown_[name] = std::move(part);
  };
  const Report& report = controller.report();
  if (!shown_.contains("choices")) show("choices", choices_frame());
  show("task", task_frame(report));
  show("notice", notice_frame(controller));
  show("duel", session.shows_duel ? duel_frame(*session.duel) : Json());
  if (controller.has_world()) {
    show("camera", camera_frame(session));
    show("status", status_frame(controller));
    show("controls", controls_frame(session));
    show("war", war_frame(controller));
    show("inspection", inspection_frame(controller));
    if (std::exchange(map_, report.map) != report.map && map_) {
      frame["map"] = pieces_frame(*map_);
      show("legend", legend_frame(map_->legend));
    }
    if (std::exchange(chart_, report.chart) != report.chart && chart_)
      frame["chart"] = chart_frame(*chart_, controller.settings.theme);
    if (session.is_page) follow_address(session);
  }
  // On the way to a generation, the address keeps the one that it has.
  const bool is_due =
      session.shows_duel || (!report.task && (!controller.is_running() || now - addressed_ > address_interval));
  if (is_due && !controller.is_waiting()) {
    addressed_ = now;
    show("address", address(session));
  }

  Json gallery = Json::array();
  samples_.resize(session.gallery ? session.gallery->samples().size() : 0);
  for (std::size_t index = 0; index < samples_.size(); ++index) {
    const viewer::SampleWorlds::Sample& sample = session.gallery->samples()[index];
    gallery.push_back({{"name", sample.name}, {"remark", sample.remark}});
    const std::shared_ptr<const viewer::Map> map = session.gallery->map(index);
    if (std::exchange(samples_[index], map) != map && map) frame["samples"][sample.name] = pieces_frame(*map);
  }
  show("gallery", gallery);
  return frame;
}

}  // namespace warlife::browser
