#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "warlife/error.hpp"
#include "warlife/files.hpp"

namespace warlife {

void PrintTo(const Patch& patch, std::ostream* stream);

namespace test {

using Numbers = std::vector<std::uint64_t>;

/// Factions F1, F2 ... with these rules, all in one relation.
RuleSet rules_of(const std::vector<std::string>& rules, Relation relation = Relation::neutral);

/// Cells from a picture: `.` is empty, and `A` is state 1.
Patch cells_of(const std::vector<std::string>& rows);

Scenario soup(const RuleSet& rules, Size size, double density = 0.4);
Scenario scenario_of(const RuleSet& rules, Size size, const std::vector<std::string>& rows, Point corner = {});
EngineOptions on(EngineKind kind);

Patch all_cells(const World& world);
Numbers populations(const World& world);

/// Every row of the history, one after another.
Numbers rows_of(const History& history);

/// The message of the InputError that the action must throw.
std::string refusal(const std::function<void()>& action);

/// Sets an environment variable while it lives.
class ScopedVariable {
 public:
  ScopedVariable(std::string name, const std::string& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  std::string name_;
  std::optional<std::string> before_;
};

struct Outcome {
  int status = -1;
  std::string out;
  std::string errors;
};

/// A temporary folder, removed with all in it.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  std::filesystem::path write(const std::string& name, const std::string& content) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> list() const;

  /// Runs a shell command here, with the program under test on the path as `warlife`.
  [[nodiscard]] Outcome shell(const std::string& command) const;

 private:
  std::filesystem::path path_;
};

/// While it lives, warlife's cache is in the folder.
struct ScopedCache {
  explicit ScopedCache(const Folder& folder)
      : on_posix("XDG_CACHE_HOME", (folder / "cache").string()),
        on_windows("LOCALAPPDATA", (folder / "cache").string()) {}

  ScopedVariable on_posix;
  ScopedVariable on_windows;
};

}  // namespace test
}  // namespace warlife
