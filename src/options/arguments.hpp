#pragma once

// Named options with text for values. The command line and the Python module both give these, so that a world or a
// study has the same options, defaults and checks in each.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/text.hpp"

namespace warlife {

struct Option {
  std::string name;   ///< `--size`, or `FILE` for an argument without a name.
  std::string value;  ///< What the help calls the value; empty for a switch.
  std::string help;
  bool repeatable = false;
  std::vector<std::string> words = {};  ///< What a shell offers for the value.
};

/// Options under one heading of the help.
struct OptionGroup {
  std::string heading;
  std::vector<Option> options;
};

/// What was given, by option name.
class Arguments {
 public:
  using Values = std::map<std::string, std::vector<std::string>>;

  /// Shows the user a line that starts with "Note: " or "Warning: ".
  using Teller = std::function<void(std::string_view message)>;

  Arguments(Values values, Teller teller) : values_(std::move(values)), teller_(std::move(teller)) {}

  [[nodiscard]] const std::vector<std::string>& all(const std::string& name) const;
  [[nodiscard]] bool has(const std::string& name) const { return !all(name).empty(); }

  void tell(std::string_view message) const { teller_(message); }

  /// Tells the first few notes, and how many more there are.
  void tell_notes(const std::vector<std::string>& notes) const;

  /// The values of an option that takes several, which come between commas or by repeating it.
  [[nodiscard]] std::vector<std::string> listed(const std::string& name) const;

  /// The same arguments, but with one value for this option.
  [[nodiscard]] Arguments with(const std::string& name, const std::string& value) const {
    Arguments copy = *this;
    copy.values_[name] = {value};
    return copy;
  }

  [[nodiscard]] Arguments without_notes() const {
    return {values_, [](std::string_view) {}};
  }

  /// The option's value through a parser, whose InputError then names the option.
  template <class Parser>
  auto get(const std::string& name, Parser parser) const -> std::optional<decltype(parser(name))> {
    if (!has(name)) return std::nullopt;
    return in_context(name, [&] { return parser(all(name).back()); });
  }

 private:
  Values values_;
  Teller teller_;
};

}  // namespace warlife
