#pragma once

#include <toml++/toml.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"

namespace warlife {

/// A value in a TOML file that knows its key and its line, so that every complaint about it names them.
class TomlValue {
 public:
  /// Throws InputError for bad syntax.
  static toml::table parse(std::string_view text, std::string_view file);

  /// The node and the file's name must outlive the value.
  TomlValue(const toml::node& node, std::string_view file, std::string key = "")
      : node_(&node), file_(file), key_(std::move(key)) {}

  /// "file:line".
  [[nodiscard]] std::string place() const;

  [[nodiscard]] int line() const;

  [[noreturn]] void fail(std::string_view cause) const;

  /// Runs the action, and puts this value's place in front of any InputError.
  template <class Action>
  decltype(auto) blame(Action action) const {
    return in_context(place() + (key_.empty() ? "" : ": " + key_), action);
  }

  /// A string as it is, or a number or boolean as text, so that the parsers in io/values.hpp can read any of them.
  [[nodiscard]] std::string text() const;

  template <class Parser>
  auto as(Parser parser) const {
    const std::string typed = text();
    return blame([&] { return parser(typed); });
  }

  /// A table's value for a key through a parser, if it has the key.
  template <class Parser>
  auto get(std::string_view key, Parser parser) const -> std::optional<decltype(parser(std::string()))> {
    const auto value = find(key);
    return value ? std::optional(value->as(parser)) : std::nullopt;
  }

  [[nodiscard]] bool is_table() const { return node_->is_table(); }
  [[nodiscard]] bool is_list() const { return node_->is_array(); }

  /// The items of a list. Anything else is a list of itself, so `[faction]` serves for a single `[[faction]]`.
  [[nodiscard]] std::vector<TomlValue> items() const;

  /// The values of a table, whose keys are not known in advance. `example` shows one, for the message if this is none.
  [[nodiscard]] std::vector<TomlValue> entries(std::string_view example) const;
  [[nodiscard]] const std::string& key() const { return key_; }

  /// Checks that this is a table with no keys but these.
  void allow_keys(const std::vector<std::string_view>& keys) const;

  [[nodiscard]] std::optional<TomlValue> find(std::string_view key) const;

  /// `example` shows what to write if the key is missing.
  [[nodiscard]] TomlValue require(std::string_view key, std::string_view example) const;

 private:
  const toml::node* node_;
  std::string_view file_;
  std::string key_;
};

}  // namespace warlife
