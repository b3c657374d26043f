// The names of Life-like rules, as LifeWiki's list, Golly and LifeViewer have them, and of a few with letters.

#include <array>
#include <map>
#include <string>

#include "core/rules/rule.hpp"
#include "core/text.hpp"

namespace warlife {
namespace {

constexpr auto named_rules = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Life", "B3/S23"},
    {"Conway", "B3/S23"},
    {"Conway's Life", "B3/S23"},
    {"Game of Life", "B3/S23"},
    {"Conway's Game of Life", "B3/S23"},
    {"2x2", "B36/S125"},
    {"2x2 2", "B3678/S1258"},
    {"3-4 Life", "B34/S34"},
    {"Amoeba", "B357/S1358"},
    {"Anneal", "B4678/S35678"},
    {"AntiLife", "B0123478/S01234678"},
    {"Assimilation", "B345/S4567"},
    {"Bacteria", "B34/S456"},
    {"Blinkers", "B345/S2"},
    {"Bugs", "B3567/S15678"},
    {"Castles", "B3678/S135678"},
    {"Cheerios", "B35678/S34567"},
    {"Christmas Life", "B1/S012345678"},
    {"Coagulations", "B378/S235678"},
    {"Coral", "B3/S45678"},
    {"Corrosion of Conformity", "B3/S124"},
    {"Dance", "B34/S35"},
    {"Day & Night", "B3678/S34678"},
    {"Day and Night", "B3678/S34678"},
    {"Diamoeba", "B35678/S5678"},
    {"DotLife", "B3/S023"},
    {"DrighLife", "B367/S23"},
    {"DryFlock", "B37/S12"},
    {"DryLife", "B37/S23"},
    {"DryLife without Death", "B37/S012345678"},
    {"EightFlock", "B3/S128"},
    {"EightLife", "B3/S238"},
    {"Electrified Maze", "B45/S12345"},
    {"Eppstein", "B35/S236"},
    {"Feux", "B1358/S0247"},
    {"Flakes", "B3/S012345678"},
    {"Flock", "B3/S12"},
    {"Forest of Ls", "B168/S236"},
    {"Forrest of Ls", "B168/S236"},
    {"Fredkin", "B1357/S02468"},
    {"Fuzz", "B1/S014567"},
    {"Gems", "B3457/S4568"},
    {"Gems Minor", "B34578/S456"},
    {"Geology", "B3578/S24678"},
    {"Gnarl", "B1/S1"},
    {"Grounded Life", "B35/S23"},
    {"H-trees", "B1/S012345678"},
    {"HighFlock", "B36/S12"},
    {"HighLife", "B36/S23"},
    {"HighLife without Death", "B36/S012345678"},
    {"Holstein", "B35678/S4678"},
    {"HoneyFlock", "B38/S128"},
    {"HoneyLife", "B38/S238"},
    {"Iceballs", "B25678/S5678"},
    {"Inkspot", "B3/S012345678"},
    {"InverseLife", "B0123478/S34678"},
    {"Invertamaze", "B028/S0124"},
    {"IronFlock", "B36/S128"},
    {"IronLife", "B36/S238"},
    {"Land Rush", "B35/S234578"},
    {"Land Rush 2", "B36/S234578"},
    {"Life SkyHigh", "B368/S236"},
    {"Life without Death", "B3/S012345678"},
    {"Lifeguard 1", "B48/S234"},
    {"Lifeguard 2", "B3/S4567"},
    {"Live Free or Die", "B2/S0"},
    {"Long Life", "B345/S5"},
    {"LowDeath", "B368/S238"},
    {"LowDeath without Death", "B368/S012345678"},
    {"LowFlockDeath", "B368/S128"},
    {"LowLife", "B3/S13"},
    {"Magnezones", "B3/S123678"},
    {"Majority", "B45678/S5678"},
    {"Maze", "B3/S12345"},
    {"Maze with Mice", "B37/S12345"},
    {"Mazectric", "B3/S1234"},
    {"Mazectric with Mice", "B37/S1234"},
    {"Morley", "B368/S245"},
    {"Move", "B368/S245"},
    {"Neon Blobs", "B08/S4"},
    {"Never Happy", "B345/S0456"},
    {"Oils", "B014/S2"},
    {"Oscillators Rule", "B45/S1235"},
    {"Pedestrian Flock", "B38/S12"},
    {"Pedestrian Life", "B38/S23"},
    {"Pedestrian Life without Death", "B38/S012345678"},
    {"Persian Rug", "B234/S"},
    {"Plow World", "B378/S012345678"},
    {"Pseudo Life", "B357/S238"},
    {"Pulsar Life", "B3/S238"},
    {"Replicator", "B1357/S1357"},
    {"Rings 'n' Slugs", "B56/S14568"},
    {"Seeds", "B2/S"},
    {"Serviettes", "B234/S"},
    {"Shoots and Roots", "B3/S245678"},
    {"Slow Blob", "B367/S125678"},
    {"Snakeskin", "B1/S134567"},
    {"SnowLife", "B3/S1237"},
    {"Solid Islands Grow Amongst Static", "B12678/S15678"},
    {"Spiral and Polygonal Growth", "B34568/S15678"},
    {"Sqrt Replicator Rule", "B36/S245"},
    {"Stains", "B3678/S235678"},
    {"Star Trek", "B3/S0248"},
    {"Virus", "B36/S235"},
    {"Vote", "B5678/S45678"},
    {"Vote 4/5", "B4678/S35678"},
    {"Walled Cities", "B45678/S2345"},
    {"Wickstretcher and the Parasites", "B01356/S012345"},
    {"Just Friends", "B2-a/S12"},
    {"LeapLife", "B2n3/S23-q"},
    {"tlife", "B3/S2-i34q"},
});

std::string letters_and_digits(std::string_view name) {
  std::string bare = lower_case(name);
  if (const std::size_t times = bare.find("×"); times != std::string::npos) bare.replace(times, 2, "x");
  for (std::size_t at = 0; (at = bare.find("’")) != std::string::npos;) bare.erase(at, 3);
  std::erase_if(bare,
                [](char letter) { return std::string_view(" \t\r\n'&-_/").find(letter) != std::string_view::npos; });
  return bare;
}

}  // namespace

std::optional<std::string_view> spelling_of_name(std::string_view name) {
  static const auto spellings = [] {
    std::map<std::string, std::string_view> by_name;
    for (const auto& [known, spelling] : named_rules) by_name[letters_and_digits(known)] = spelling;
    return by_name;
  }();
  const auto found = spellings.find(letters_and_digits(name));
  return found == spellings.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace warlife
