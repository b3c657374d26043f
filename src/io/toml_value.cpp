#include "io/toml_value.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"

namespace warlife {

toml::table TomlValue::parse(std::string_view text, std::string_view file, int first_line) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const bool bare_word = error.description().find("value type") != std::string_view::npos;
    throw InputError(fmt::format("{}:{}: not valid TOML: {}{}", file, error.source().begin.line + first_line - 1,
                                 error.description(), bare_word ? " (text goes in double quotes)" : ""));
  }
}

std::string TomlValue::place() const {
  return fmt::format("{}:{}", file_, std::max<int>(1, static_cast<int>(node_->source().begin.line)) + first_line_ - 1);
}

void TomlValue::fail(std::string_view cause) const {
  throw InputError(fmt::format("{}: {}{}{}", place(), key_, key_.empty() ? "" : ": ", cause));
}

std::string TomlValue::text() const {
  if (const auto* string = node_->as_string()) return string->get();
  if (const auto* integer = node_->as_integer()) return std::to_string(integer->get());
  if (const auto* real = node_->as_floating_point()) return fmt::format("{}", real->get());
  fail("expected one number, or text in double quotes");
}

std::vector<TomlValue> TomlValue::items() const {
  if (!is_list()) return {*this};
  std::vector<TomlValue> values;
  for (const toml::node& item : *node_->as_array()) values.emplace_back(item, file_, key_, first_line_);
  return values;
}

void TomlValue::allow_keys(const std::vector<std::string_view>& keys) const {
  if (!node_->is_table()) fail(fmt::format("expected a table, with keys such as {}", keys.front()));
  for (const auto& [key, value] : *node_->as_table()) {
    if (std::ranges::count(keys, key.str()) != 0) continue;
    TomlValue(value, file_, "", first_line_)
        .fail(fmt::format("unknown key {}{}; {}", in_quotes(key.str()), key_.empty() ? "" : " in " + key_,
                          suggestion(key.str(), keys)));
  }
}

std::optional<TomlValue> TomlValue::find(std::string_view key) const {
  const toml::node* child = node_->as_table()->get(key);
  return child == nullptr ? std::nullopt : std::optional(TomlValue(*child, file_, std::string(key), first_line_));
}

TomlValue TomlValue::require(std::string_view key, std::string_view example) const {
  if (auto value = find(key)) return *value;
  fail(fmt::format("{} is missing; write for example {}", key, example));
}

}  // namespace warlife
