#include "support/support.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <random>
#include <sstream>

#include "support/system.hpp"

namespace warlife {

void PrintTo(const Patch& patch, std::ostream* stream) {
  *stream << patch.size().width << " x " << patch.size().height;
  for (int y = 0; y < std::min(patch.size().height, 24); ++y) {
    *stream << '\n';
    for (int x = 0; x < std::min(patch.size().width, 80); ++x) {
      *stream << (patch.get(x, y) == 0 ? '.' : static_cast<char>('A' + patch.get(x, y) - 1));
    }
  }
}

namespace test {

/// Every engine of every test has noise in its scratch memory, and so have the programs that the tests start.
const ScopedVariable with_noise("WARLIFE_NOISE", "1");

RuleSet rules_of(const std::vector<std::string>& rules, Relation relation) {
  RuleSet set;
  for (const std::string& rule : rules) {
    const int number = set.add("F" + std::to_string(set.size() + 1), parse_rule(rule));
    for (int other = 1; other < number; ++other) set.set_relation(number, other, relation);
  }
  return set;
}

Patch cells_of(const std::vector<std::string>& rows) {
  Patch cells({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}, max_factions);
  for (int y = 0; y < cells.size().height; ++y) {
    for (int x = 0; x < cells.size().width; ++x) cells.set(x, y, rows[y].at(x) == '.' ? 0 : rows[y][x] - 'A' + 1);
  }
  return cells;
}

Scenario soup(const RuleSet& rules, Size size, double density) {
  Scenario scenario;
  scenario.size = size;
  scenario.rules = rules;
  if (density > 0) scenario.fill = Fill{density};
  return scenario;
}

Scenario scenario_of(const RuleSet& rules, Size size, const std::vector<std::string>& rows, Point corner) {
  Scenario scenario = soup(rules, size, 0);
  scenario.patterns.push_back({cells_of(rows), corner});
  return scenario;
}

EngineOptions on(EngineKind kind) {
  EngineOptions options;
  options.kind = kind;
  return options;
}

Patch all_cells(const World& world) { return world.read(Rect::of(world.size())); }

Numbers populations(const World& world) { return {world.history().latest().begin(), world.history().latest().end()}; }

Numbers rows_of(const History& history) {
  Numbers rows;
  history.visit(0, max_generation,
                [&](auto, const auto&, History::Row row) { rows.insert(rows.end(), row.begin(), row.end()); });
  return rows;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  ADD_FAILURE() << "the input was accepted";
  return "";
}

ScopedVariable::ScopedVariable(std::string name, const std::string& value) : name_(std::move(name)) {
  if (const char* before = std::getenv(name_.c_str())) before_ = before;
  set_variable(name_, value);
}

ScopedVariable::~ScopedVariable() { set_variable(name_, before_); }

Folder::Folder() {
  std::random_device chance;
  do {
    path_ = std::filesystem::temp_directory_path() / ("warlife-test-" + std::to_string(chance()));
  } while (!create_directory(path_));
}

Folder::~Folder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

std::filesystem::path Folder::write(const std::string& name, const std::string& content) const {
  create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
}

std::string Folder::read(const std::string& name) const {
  std::ostringstream content;
  content << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return content.str();
}

std::vector<std::string> Folder::list() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(path_))
    names.push_back(entry.path().filename().string());
  std::ranges::sort(names);
  return names;
}

Outcome Folder::shell(const std::string& command) const {
  const Folder logs;
  logs.write("script", command);
  std::ostringstream line;
  line << "cd " << std::quoted(path_for_bash(path_)) << "; logs=" << std::quoted(path_for_bash(logs.path_))
       << "; PATH=" << std::quoted(std::filesystem::path(WARLIFE_PROGRAM).parent_path().string())
       << R"(:$PATH bash "$logs/script" </dev/null >"$logs/out" 2>"$logs/errors")";
  const int status = run_bash(logs.write("start", line.str()));
  return {status, logs.read("out"), logs.read("errors")};
}

}  // namespace test
}  // namespace warlife
