#include "viewer/model/watch/war_in_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace warlife::viewer {

WarInWords::WarInWords(const RuleSet& rules, int chosen, int most_lines) {
  std::map<Stance, int> mutual_pairs;
  for (int from = 1; from <= rules.size(); ++from) {
    for (int to = 1; to <= rules.size(); ++to) {
      if (rules.faction(from).rule.is_wall || rules.faction(to).rule.is_wall) continue;
      const Stance stance = stance_of(rules, from, to);
      const bool is_mutual = stance == stance_of(rules, to, from);
      if (is_mutual ? from >= to : stance == Stance::flees || stance == Stance::is_helped) continue;
      links.push_back({from, to, stance, is_mutual});
      if (is_mutual && ++mutual_pairs[stance] > (usual ? mutual_pairs[*usual] : 1)) usual = stance;
    }
  }

  std::vector<Link> told = links;
  std::erase_if(told, [&](const Link& link) { return is_usual(link); });
  const auto room = static_cast<std::size_t>(most_lines - (usual ? 1 : 0));
  const std::size_t shown = told.size() > room ? room - 1 : told.size();
  if (shown < told.size())
    std::stable_partition(told.begin(), told.end(),
                          [&](const Link& link) { return link.from == chosen || link.to == chosen; });
  for (std::size_t index = 0; index < shown; ++index)
    lines.push_back({told[index], pair_sentence(rules, told[index].from, told[index].to)});
  if (shown < told.size()) lines.push_back({std::nullopt, fmt::format("and {} more", told.size() - shown)});
  if (usual) {
    lines.push_back({*std::ranges::find_if(links, [&](const Link& link) { return is_usual(link); }),
                     fmt::format("{} {}", told.empty() ? "All" : "Other pairs", mutual_phrase(*usual))});
  }
}

}  // namespace warlife::viewer
