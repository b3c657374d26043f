#include "lab/findings/json_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/os/files.hpp"
#include "core/text.hpp"
#include "io/values.hpp"

namespace warlife::lab {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  unsigned held = 0;
  int bits = 0;
  for (const char byte : bytes) {
    held = held << 8 | static_cast<unsigned char>(byte);
    for (bits += 8; bits >= 6; bits -= 6) text += digits[held >> (bits - 6) & 63];
  }
  if (bits > 0) text += digits[held << (6 - bits) & 63];
  return text;
}

}  // namespace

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

std::string_view to_string(Score score) { return score == Score::cells ? "cells" : "ground"; }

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
  return own;
}

Json describe(const Seeds& seeds) { return {{"seed", seeds.first}, {"trials", seeds.trials}}; }

Json describe_runs(const Setting& setting, const ThumbnailFormat& format, std::span<const RunResult> results) {
  Json thumbnails = Json::array();
  for (const RunResult& result : results) thumbnails.push_back(base64(result.thumbnail));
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
       {"diplomacy", "layout", "fill", "size", "generations", "ties", "edges", "spontaneous", "weight"}) {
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
  if (scoring.score != Score::cells) text += " --score ground";
  if (scoring.margin != Scoring{}.margin) text += fmt::format(" --margin {}", scoring.margin);
  return scoring.omit_frozen ? text + " --omit-frozen" : text;
}

}  // namespace warlife::lab
