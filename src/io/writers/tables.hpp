#pragma once

// Tables as CSV: the population history, and the measures of war, which can be charts too.

#include <filesystem>
#include <list>
#include <set>
#include <string>
#include <vector>

#include "io/output_file.hpp"
#include "warlife/history.hpp"
#include "world/ground.hpp"

namespace warlife {

/// A field that stays text: quoted where it must be, and with an apostrophe first if a spreadsheet would run it as a
/// formula.
std::string csv_text(std::string text);

/// A field for each member, with its name. One whose name is `taken`, or an earlier one's, is headed like `Red (2)`.
std::vector<std::string> csv_headings(const std::vector<History::Member>& members, std::set<std::string> taken);

/// Files of a run's measures. Tables are written as the rows come; every file appears only at finish().
class MeasureFiles {
 public:
  enum class Content { measures, conquests, territories };

  struct File {
    std::filesystem::path path;  ///< CSV; or SVG, for charts of all three contents.
    Content content = Content::measures;
  };

  /// The columns are the factions that the scenario has at any time up to generation `last`. Throws InputError if a
  /// file cannot be made.
  MeasureFiles(const std::vector<File>& files, const Scenario& scenario, std::int64_t last);

  /// Does nothing if this generation has its row already.
  void add(const World& world);

  /// Throws RunError.
  void finish(const World& world);

 private:
  /// A row, as far as the charts need it. The lists are by member.
  struct Sample {
    std::int64_t generation = 0;
    std::int64_t front = 0;
    std::int64_t taken = 0;
    std::vector<std::int64_t> ground;
    std::vector<std::int64_t> territories;
    std::vector<std::int64_t> largest;
    std::map<std::pair<FactionId, FactionId>, std::int64_t> conquests;  ///< All so far.
  };

  struct Table {
    explicit Table(const File& file) : output(file.path), content(file.content) {}

    OutputFile output;
    Content content;
  };

  [[nodiscard]] std::size_t place_of(FactionId id) const;
  [[nodiscard]] std::string rows_of(Content content, const Measures& measures, const RuleSet& rules) const;
  void keep_for_charts();
  void write_charts(const World& world, const std::filesystem::path& file) const;

  std::vector<History::Member> members_;
  std::vector<std::string> headings_;
  Measurer measurer_;
  std::list<Table> tables_;
  std::vector<std::filesystem::path> charts_;

  Sample last_;
  std::vector<Sample> samples_;  ///< Every `stride_`th row.
  std::int64_t rows_ = 0;
  std::int64_t stride_ = 1;
};

}  // namespace warlife
