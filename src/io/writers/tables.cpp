#include "io/writers/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"
#include "io/output_file.hpp"
#include "io/writers/line_chart.hpp"
#include "io/writers/writers.hpp"
#include "warlife/files.hpp"

namespace warlife {
namespace {

constexpr std::size_t most_samples = 1600;
constexpr std::size_t most_conquest_lines = 8;

bool is_chart(const MeasureFiles::File& file) { return lower_case(file.path.extension().string()) == ".svg"; }

std::vector<History::Member> members_up_to(const Scenario& scenario, std::int64_t last) {
  std::map<FactionId, Faction> factions;
  RuleSet rules = scenario.rules;
  const auto note = [&] {
    for (int number = 1; number <= rules.size(); ++number) factions[rules.id(number)] = rules.faction(number);
  };
  note();
  for (const Event& event : scenario.events) {
    if (event.generation > last) break;
    event.apply(rules);
    note();
  }
  std::vector<History::Member> members;
  members.reserve(factions.size());
  for (const auto& [id, faction] : factions) members.push_back({id, faction});
  return members;
}

}  // namespace

std::string csv_text(std::string text) {
  if (text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::vector<std::string> csv_headings(const std::vector<History::Member>& members, std::set<std::string> taken) {
  std::vector<std::string> headings;
  for (const History::Member& member : members) {
    std::string heading = member.faction.name;
    for (int copy = 2; !taken.insert(heading).second; ++copy)
      heading = fmt::format("{} ({})", member.faction.name, copy);
    headings.push_back(csv_text(heading));
  }
  return headings;
}

void save_history(const History& history, const std::filesystem::path& file) {
  const std::vector<History::Member> members = history.members();
  OutputFile output(file);
  output.write(fmt::format("generation,{}\n", fmt::join(csv_headings(members, {"generation"}), ",")));

  std::string line;
  history.visit(history.first_generation(), history.last_generation(),
                [&](std::int64_t generation, const History::Era& era, History::Row populations) {
                  line = fmt::format_int(generation).c_str();
                  for (const History::Member& member : members) {
                    const auto number = era.rules.find(member.id);
                    (line += ',') += fmt::format_int(number ? populations[*number - 1] : 0).c_str();
                  }
                  output.write(line += '\n');
                });
  output.commit();
}

MeasureFiles::MeasureFiles(const std::vector<File>& files, const Scenario& scenario, std::int64_t last)
    : members_(members_up_to(scenario, last)),
      headings_(csv_headings(members_, {"generation", "front", "taken"})),
      measurer_(std::ranges::any_of(
          files, [](const File& file) { return file.content == Content::territories || is_chart(file); })) {
  const std::array<std::string, 3> heads = {fmt::format("generation,front,taken,{}\n", fmt::join(headings_, ",")),
                                            "generation,winner,loser,squares\n",
                                            "generation,faction,territories,largest,median,smallest\n"};
  for (const File& file : files) {
    if (is_chart(file)) {
      OutputFile::check(charts_.emplace_back(file.path));
    } else {
      tables_.emplace_back(file).output.write(heads.at(static_cast<int>(file.content)));
    }
  }
}

std::size_t MeasureFiles::place_of(FactionId id) const {
  return std::ranges::find(members_, id, &History::Member::id) - members_.begin();
}

std::string MeasureFiles::rows_of(Content content, const Measures& measures, const RuleSet& rules) const {
  if (content == Content::measures)
    return fmt::format("{},{},{},{}\n", measures.generation, measures.front, measures.taken,
                       fmt::join(last_.ground, ","));
  std::string rows;
  if (content == Content::conquests) {
    for (const auto& [pair, squares] : measures.conquests)
      rows += fmt::format("{},{},{},{}\n", measures.generation, headings_.at(place_of(pair.first)),
                          headings_.at(place_of(pair.second)), squares);
    return rows;
  }
  for (int number = 1; const std::vector<std::int64_t>& sizes : measures.territories) {
    const auto size_at = [&](std::size_t index) { return sizes.empty() ? 0 : sizes[index]; };
    rows += fmt::format("{},{},{},{},{},{}\n", measures.generation, headings_.at(place_of(rules.id(number++))),
                        sizes.size(), size_at(0), size_at(sizes.size() / 2), size_at(sizes.size() - 1));
  }
  return rows;
}

void MeasureFiles::keep_for_charts() {
  if (charts_.empty() || rows_++ % stride_ != 0) return;
  if (samples_.size() == most_samples) {
    for (std::size_t index = 1; index < most_samples / 2; ++index) samples_[index] = std::move(samples_[2 * index]);
    samples_.resize(most_samples / 2);
    stride_ *= 2;
  }
  samples_.push_back(last_);
}

void MeasureFiles::add(const World& world) {
  if (!last_.ground.empty() && last_.generation == world.generation()) return;
  const Measures measures = measurer_.measure(world);
  const std::vector<std::int64_t> zeros(members_.size());
  last_ = {measures.generation, measures.front, measures.taken, zeros, zeros, zeros, std::move(last_.conquests)};
  for (std::size_t index = 0; index < measures.ground.size(); ++index) {
    const std::size_t place = place_of(world.rules().id(static_cast<int>(index) + 1));
    last_.ground.at(place) = measures.ground[index];
    if (measures.territories.empty() || measures.territories[index].empty()) continue;
    last_.territories[place] = std::ssize(measures.territories[index]);
    last_.largest[place] = measures.territories[index].front();
  }
  for (const auto& [pair, squares] : measures.conquests) last_.conquests[pair] += squares;
  for (Table& table : tables_) table.output.write(rows_of(table.content, measures, world.rules()));
  keep_for_charts();
}

void MeasureFiles::write_charts(const World& world, const std::filesystem::path& file) const {
  const GenerationRange range{samples_.front().generation,
                              std::max(samples_.front().generation + 1, samples_.back().generation)};
  const auto line_of = [&](std::string label, Colour colour, const auto& value_in) {
    LineChart::Line line{std::move(label), colour, {}};
    for (const Sample& sample : samples_) line.points.emplace_back(sample.generation, std::invoke(value_in, sample));
    return line;
  };
  const auto by_member = [&](std::string title, std::vector<std::int64_t> Sample::*values) {
    LineChart chart{std::move(title), range};
    for (std::size_t place = 0; place < members_.size(); ++place) {
      const Faction& faction = members_[place].faction;
      chart.lines.push_back(
          line_of(faction.name, faction.colour, [&](const Sample& sample) { return (sample.*values)[place]; }));
    }
    return chart;
  };

  std::multimap<std::int64_t, std::pair<FactionId, FactionId>, std::greater<>> by_squares;
  for (const auto& [pair, squares] : last_.conquests) by_squares.emplace(squares, pair);
  LineChart conquests{"Squares taken so far, by the pairs with most", range};
  for (const auto& [squares, pair] : by_squares) {
    if (conquests.lines.size() == most_conquest_lines) break;
    const Faction& winner = members_.at(place_of(pair.first)).faction;
    const bool has_colour_again = std::ranges::count(conquests.lines, winner.colour, &LineChart::Line::colour) != 0;
    conquests.lines.push_back(line_of(
        winner.name + " from " + members_.at(place_of(pair.second)).faction.name, winner.colour,
        [key = pair](const Sample& sample) { return sample.conquests.contains(key) ? sample.conquests.at(key) : 0; }));
    conquests.lines.back().is_dashed = has_colour_again;
  }

  OutputFile output(file);
  write_line_charts(
      {by_member("Ground, in squares of 16 x 16 cells", &Sample::ground),
       {"The front, and the squares taken between two measures",
        range,
        {line_of("front", {0xdd, 0xe1, 0xea}, &Sample::front), line_of("taken", {0xf2, 0xc0, 0x5c}, &Sample::taken)}},
       conquests,
       by_member("Number of territories", &Sample::territories),
       by_member("The largest territory, in squares", &Sample::largest)},
      provenance(world), output);
  output.commit();
}

void MeasureFiles::finish(const World& world) {
  for (Table& table : tables_) table.output.commit();
  for (const std::filesystem::path& file : charts_) write_charts(world, file);
}

}  // namespace warlife
