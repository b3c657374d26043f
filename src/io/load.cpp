#include "io/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/os/files.hpp"
#include "core/text.hpp"
#include "io/link.hpp"
#include "io/patterns/pattern_world.hpp"
#include "io/scenario/scenario_reader.hpp"
#include "io/snapshot.hpp"
#include "warlife/error.hpp"
#include "warlife/files.hpp"

namespace warlife {

namespace {

Scenario edited(Scenario scenario, const Overrides& overrides) {
  const Scenario written = scenario;
  overrides.edit(scenario);
  restage_patterns(written, scenario);
  return scenario;
}

}  // namespace

std::span<const EmbeddedFile> scenario_files();

std::vector<std::string> builtin_scenarios() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : scenario_files()) names.emplace_back(file.name);
  return names;
}

Scenario builtin_scenario(std::string_view name) {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : scenario_files()) {
    if (file.name == lower_case(name)) return parse_scenario(file.text, {std::string(name), std::nullopt});
    names.push_back(file.name);
  }
  throw InputError(
      fmt::format("{} is neither a file nor a built-in scenario; {}", in_quotes(name), suggestion(name, names)));
}

bool is_builtin_scenario(std::string_view name) {
  return std::ranges::count(builtin_scenarios(), lower_case(name)) != 0;
}

bool is_scenario_file(const std::filesystem::path& file, const Text& text) {
  return is_scenario(text.content) || lower_case(file.extension().string()) == ".toml";
}

Scenario load_scenario(const std::filesystem::path& file, const LoadOptions& options) {
  return load_with(file, {options});
}

Scenario load_with(const std::filesystem::path& file, const Overrides& overrides) {
  std::error_code ignored;
  const std::string name = file.string();
  if (is_link(name)) return load_text({"the link", name}, {}, overrides);
  const bool is_bare_name = !file.has_parent_path() && !file.has_extension() && file != "-";
  const bool is_missing = !exists(file, ignored) || is_directory(file, ignored);
  if (is_missing && is_apgcode(name.substr(0, name.find('/')))) return open_pattern({name, name}, overrides);
  if (is_missing && is_bare_name) return edited(builtin_scenario(name), overrides);
  if (is_snapshot(file)) return edited(load_snapshot(name, open_replaceable(file)), overrides);
  return load_text(read_input(file), file, overrides);
}

Scenario load_text(Text text, const std::filesystem::path& file, const Overrides& overrides) {
  if (text.content.starts_with(snapshot_signature))  // from a pipe, or through gzip
    return edited(load_snapshot(text.name, std::make_unique<std::istringstream>(std::move(text.content))), overrides);
  if (is_link(text.content)) return edited(scenario_of(parse_link(text.content)), overrides);
  if (!is_scenario_file(file, text)) return open_pattern(std::move(text), overrides);
  refuse_binary(text);
  if (text.content.size() > max_scenario_bytes)
    throw InputError(text.name + ": too large: a scenario is at most 16 MiB");
  const auto folder = file.empty() ? std::nullopt : std::optional(file.parent_path());
  return edited(parse_scenario(text.content, {text.name, folder}), overrides);
}

}  // namespace warlife
