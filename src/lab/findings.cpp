#include "lab/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/os/files.hpp"
#include "core/text.hpp"
#include "io/output_file.hpp"
#include "io/player.hpp"
#include "io/values.hpp"
#include "io/writers/tables.hpp"
#include "warlife/version.hpp"

namespace warlife {
std::span<const EmbeddedFile> page_files();
}

namespace warlife::lab {
namespace {

enum class Format { csv, json, html };

Format format_of(const std::filesystem::path& file) {
  return static_cast<Format>(in_context(file.string(), [&] {
    return parse_word(file.extension().string(), {".csv", ".json", ".html"}, "extension");
  }));
}

std::string text_of(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

RowSink csv_writer(OutputFile& output) {
  return [&output, has_header = false](const Json& row) mutable {
    std::string line;
    if (!std::exchange(has_header, true)) {
      for (const auto& item : row.items()) line += item.key() + ',';
      line.back() = '\n';
    }
    for (const Json& value : row) {
      if (value.is_string()) line += csv_text(value.get<std::string>());
      if (value.is_boolean()) line += value.dump();
      if (value.is_number()) line += value.is_number_float() ? fmt::to_string(value.get<double>()) : value.dump();
      line += ',';
    }
    line.back() = '\n';
    output.write(line);
  };
}

/// Writes one HTML file that holds the style, the data as JSON, the scripts that draw it, and the player if there is
/// one.
void save_page(Json data, const std::filesystem::path& file) {
  OutputFile output(file);
  const auto part = [](std::string_view name) {
    return std::ranges::find(page_files(), name, &EmbeddedFile::name)->text;
  };
  data["version"] = version;
  data["getting_the_player"] = getting_the_player;
  data["seed"] = data["seed"].dump();  // too long for a JavaScript number
  output.write(fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; "
      "script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:\">\n"
      "<title>warlife</title>\n<style>\n{}</style>\n<noscript>This report draws itself with JavaScript.</noscript>\n"
      "<main></main>\n<script type=\"application/json\" id=\"data\">",
      part("style")));
  // Every `<` is escaped, so that a name such as "</script>" cannot end the script element.
  const std::string text = text_of(data);
  for (std::size_t at = 0, next = 0; at < text.size(); at = next + 1) {
    next = std::min(text.find('<', at), text.size());
    output.write(std::string_view(text).substr(at, next - at));
    if (next < text.size()) output.write("\\u003c");
  }
  output.write("</script>\n");
  if (find_player()) output.write(player_script());
  output.write(fmt::format("<script>\n'use strict';\n{}{}{}{}</script>\n</html>\n", part("elements"), part("charts"),
                           part("grids"), part(data["kind"].get<std::string>())));
  output.commit();
}

}  // namespace

void check_findings_file(const std::filesystem::path& file) {
  format_of(file);
  OutputFile::check(file);
}

void save_findings(const Findings& findings, const std::filesystem::path& file) {
  switch (format_of(file)) {
    case Format::csv: return save_rows([&](const RowSink& sink) { findings.list_results(sink); }, file);
    case Format::json: return save_json(findings.json(), file);
    case Format::html: return save_page(findings.page_data(), file);
  }
}

void save_json(const Json& value, const std::filesystem::path& file) {
  OutputFile output(file);
  output.write(text_of(value) + '\n');
  output.commit();
}

void save_rows(const std::function<void(const RowSink&)>& list, const std::filesystem::path& file) {
  OutputFile output(file);
  list(csv_writer(output));
  output.commit();
}

double rounded(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return std::round(value * scale) / scale + 0.0;  // the sum turns -0 into 0
}

Json merged(Json first, const Json& second) {
  first.update(second);
  return first;
}

Json row_of(Json own, const Json& middle, std::initializer_list<const char*> late) {
  Json last = Json::object();
  for (const char* key : late) {
    last[key] = own[key];
    own.erase(key);
  }
  return merged(merged(std::move(own), middle), last);
}

std::string_view to_string(Score score) {
  return std::array{"cells", "ground", "conquest"}.at(static_cast<std::size_t>(score));
}

Json extinction_of(const GameResult& game, int faction) {
  const std::int64_t generation = game.sides[faction].extinction;
  return generation < 0 ? Json() : Json(generation);
}

bool knows_movers(std::span<const RunResult> games) {
  return std::ranges::none_of(games, [](const RunResult& result) {
    return result.as<GameResult>().is_moving && result.as<GameResult>().mover < 0;
  });
}

std::string in_words(std::vector<std::string> items, std::string_view last_joint, std::string_view joint) {
  constexpr std::size_t most_items = 6;
  if (items.size() > most_items) {
    items[most_items - 1] = with_commas(items.size() - most_items + 1) + " more";
    items.resize(most_items);
  }
  if (items.size() == 1) return items.front();
  return fmt::format("{}{}{}", fmt::join(items.begin(), items.end() - 1, joint), last_joint, items.back());
}

std::string chance_text(double chance) {
  if (chance > 0.99) return "over 99%";
  if (chance < 0.01) return "under 1%";
  const double step = std::abs(chance - 0.5) < 0.4 ? 5 : 1;  // the bootstrap is no more exact
  return fmt::format("{:.0f}%", step * std::nearbyint(100 * chance / step));
}

Json describe(const Setting& setting) {
  Json own = {{"width", setting.size.width},
              {"height", setting.size.height},
              {"diplomacy", setting.diplomacy ? Json(warlife::to_string(*setting.diplomacy)) : Json()},
              {"layout", setting.fill ? Json(warlife::to_string(setting.fill->layout)) : Json()},
              {"fill", setting.fill ? Json(setting.fill->density) : Json()},
              {"generations", setting.generations}};
  if (setting.ties) own["ties"] = warlife::to_string(*setting.ties);
  if (setting.edges) own["edges"] = warlife::to_string(*setting.edges);
  if (const auto& odds = setting.spontaneous)
    own.update({{"spontaneous", odds->value}, {"spontaneous_of", odds->names}});
  if (const auto& weight = setting.weight) own.update({{"weight", weight->value}, {"weight_of", weight->names}});
  if (setting.mature) own["mature"] = *setting.mature;
  return own;
}

Json describe(const Seeds& seeds) { return {{"seed", seeds.first}, {"trials", seeds.trials}}; }

Json describe_runs(const Setting& setting, const ThumbnailFormat& format, std::span<const RunResult> results) {
  Json thumbnails = Json::array();
  for (const RunResult& result : results) thumbnails.push_back(to_base64(result.thumbnail));
  return {{"options", setting.options()},
          {"format",
           {{"width", format.pixels.width},
            {"height", format.pixels.height},
            {"scale", format.scale},
            {"planes", format.planes},
            {"samples", format.samples}}},
          {"sketches", std::move(thumbnails)}};
}

std::string options_of(const Schedule& schedule, Scoring scoring) {
  std::string text;
  for (const std::string option :
       {"diplomacy", "layout", "fill", "size", "generations", "ties", "edges", "spontaneous", "weight", "mature"}) {
    std::set<std::string> given;
    for (const Setting& setting : schedule.settings) {
      auto values = setting.option_values();
      values.emplace_back("generations", std::to_string(setting.generations));
      for (const auto& [name, value] : values) {
        if (name == option && given.insert(value).second) text += fmt::format("--{} {} ", name, shell_word(value));
      }
    }
  }
  text += fmt::format("--seed {} --trials {}", schedule.seeds.first, schedule.seeds.trials);
  if (schedule.score_last != 0) text += fmt::format(" --score-last {}", schedule.score_last);
  if (schedule.play_on != 0) text += fmt::format(" --play-on {}", schedule.play_on);
  text += fmt::format(" --score {}", to_string(scoring.score));
  if (scoring.margin != Scoring{}.margin) text += fmt::format(" --margin {}", scoring.margin);
  return scoring.omit_frozen ? text + " --omit-frozen" : text;
}

}  // namespace warlife::lab
