#include "viewer/model/settings.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdlib>

#include "core/os/files.hpp"
#include "io/input_file.hpp"
#include "io/output_file.hpp"
#include "io/player.hpp"
#include "warlife/error.hpp"

namespace warlife {

NLOHMANN_JSON_SERIALIZE_ENUM(Theme, {{Theme::night, "night"},
                                     {Theme::paper, "paper"},
                                     {Theme::neon, "neon"},
                                     {Theme::colour_blind, "colour-blind"}})

}  // namespace warlife

namespace warlife::viewer {

NLOHMANN_JSON_SERIALIZE_ENUM(Scrolling,
                             {{Scrolling::automatic, "auto"}, {Scrolling::zooms, "zooms"}, {Scrolling::pans, "pans"}})

namespace {

using Json = nlohmann::ordered_json;

template <class Held, class Visitor>
void for_each_setting(Held& settings, Visitor visit) {
  visit("width", settings.window.width);
  visit("height", settings.window.height);
  visit("interface_scale", settings.interface_scale);
  visit("theme", settings.theme);
  visit("grid", settings.grid);
  visit("minimap", settings.minimap);
  visit("chart", settings.chart);
  visit("side_panel", settings.side_panel);
  visit("inspector", settings.inspector);
  visit("announcements", settings.announcements);
  visit("reduce_flicker", settings.reduce_flicker);
  visit("scrolling", settings.scrolling);
  visit("undo_megabytes", settings.undo_megabytes);
  visit("recent", settings.recent);
  visit("player", settings.player);
}

Json json_of(const Settings& settings) {
  Json json;
  for_each_setting(settings, [&](const char* key, const auto& value) { json[key] = value; });
  return json;
}

}  // namespace

void Settings::remember(const std::filesystem::path& file) {
  const std::string name = full_path(file).string();
  std::erase(recent, name);
  recent.insert(recent.begin(), name);
  recent.resize(std::min<std::size_t>(recent.size(), 10));
}

std::string Settings::link_to(const Link& link) const {
  return (player.empty() ? player_address() : player.substr(0, player.find('#'))) + fragment_of(link);
}

std::optional<std::string> Settings::remark_on_links() const {
  if (!player.empty()) return std::nullopt;
  return fmt::format(
      "The link opens in warlife anywhere, but {}. For any browser, name a published player in the "
      "viewer's settings.",
      find_player() ? "in a browser only on this machine"
                    : fmt::format("in no browser, as the player is not here: {}", getting_the_player));
}

Settings load_settings(const std::filesystem::path& file) {
  Settings settings;
  if (std::error_code ignored; !exists(file, ignored)) return settings;
  const Json json = Json::parse(read_text(file).content, nullptr, false, true);
  if (!json.is_object()) throw InputError(file.string() + ": not a JSON object");
  for_each_setting(settings, [&]<class Value>(const char* key, Value& value) {
    try {
      value = json.at(key).get<Value>();
    } catch (const Json::exception&) {
      // The default stands.
    }
  });
  settings.window = {std::clamp(settings.window.width, 320, 8192), std::clamp(settings.window.height, 240, 8192)};
  settings.interface_scale = std::clamp(settings.interface_scale, 0.75, 3.0);
  settings.undo_megabytes = std::clamp(settings.undo_megabytes, 0, most_undo_megabytes);
  return settings;
}

void save_settings(const Settings& settings, const std::filesystem::path& file, const Settings& before) {
  Settings stored = before;
  try {
    if (std::error_code ignored; exists(file, ignored)) stored = load_settings(file);
  } catch (const InputError&) {
    // The file is replaced.
  }
  const Json earlier = json_of(before);
  const Json later = json_of(settings);
  Json json = json_of(stored);
  for (const auto& [key, value] : later.items()) {
    if (value != earlier.at(key)) json[key] = value;
  }
  if (settings.recent != before.recent && stored.recent != before.recent) {
    for (auto name = settings.recent.rbegin(); name != settings.recent.rend(); ++name) {
      if (*name == settings.recent.front() || std::ranges::count(before.recent, *name) == 0) stored.remember(*name);
    }
    json["recent"] = stored.recent;
  }
  std::error_code ignored;
  create_directories(file.parent_path(), ignored);
  OutputFile output(file);
  output.write(json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
  output.commit();
}

}  // namespace warlife::viewer
