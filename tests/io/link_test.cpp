#include "io/link.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "duel/record.hpp"
#include "io/input_file.hpp"
#include "io/load.hpp"
#include "support/controlling.hpp"
#include "support/support.hpp"

namespace warlife::test {
namespace {

using testing::HasSubstr;

constexpr const char* lone_faction = "[[faction]]\nname = \"Red\"\n";

std::string pinned_link(const std::string& name) {
  return std::string(trim(read_text(WARLIFE_SOURCE "/tests/data/" + name).content));
}

std::string link_with(const std::string& text, std::int64_t generation = 0) {
  return fragment_of({packed_for_link(text), {.generation = generation}});
}

std::string digest_at_link(const Scenario& scenario) {
  World world(scenario, on(EngineKind::cpu));
  world.advance(scenario.presentation.generation.value() - scenario.generation);
  return world.digest();
}

TEST(Links, OfVersion1OpenAsTheyDid) {
  const Scenario scenario = load_scenario("https://example.org/any/where/" + pinned_link("version1.link"));
  EXPECT_EQ(scenario.presentation, (Presentation{60, Point{100, 50}, 4, false, View::fronts, 700, false}));
  EXPECT_EQ(digest_at_link(scenario), "d4feec8038dd3b47");

  const viewer::MatchStart match = viewer::match_of(parse_link(pinned_link("duel1.link")));
  EXPECT_EQ(match.record.terms, duel::newcomer_terms);
  EXPECT_EQ(match.record.plays.size(), 14);
  EXPECT_THAT(match.players, testing::ElementsAre(std::nullopt, duel::Level::gentle));
}

TEST(Links, OpenAsPeoplePassThemOn) {
  const std::string link = "https://example.org/" + pinned_link("version1.link");
  const std::string wrapped = link.substr(0, 76) + "\r\n " + link.substr(76, 76) + "\r\n " + link.substr(152);
  for (const std::string& text : {"Look: " + link + ".\n", "<" + link + ">", wrapped})
    EXPECT_EQ(digest_at_link(load_text({"the clipboard", text})), "d4feec8038dd3b47") << text;
}

TEST(Links, ThatAreCutShortNeverOpen) {
  const std::string link = pinned_link("version1.link");
  for (std::size_t length = 10; length + 1 < link.size(); ++length)
    EXPECT_THAT(refusal([&] { load_scenario(link.substr(0, length)); }), HasSubstr("the link")) << length;
  EXPECT_THAT(refusal([] { load_scenario("#warlife=2&war=a"); }), HasSubstr("later release"));
}

TEST(Links, NameNoFiles) {
  const std::string link = link_with(fmt::format("size = 9\n{}[start]\npattern = \"/etc/passwd\"\n", lone_faction));
  EXPECT_THAT(refusal([&] { load_scenario(link); }), HasSubstr("no file can be named"));
}

TEST(Links, AreBoundedInLengthSizeAndMemory) {
  const auto cause = [](const std::string& link) { return refusal([&] { load_scenario(link); }); };
  EXPECT_THAT(cause("#warlife=1&war=" + std::string(max_link_letters, 'A')), HasSubstr("at most 500,000 letters"));
  EXPECT_THAT(cause(link_with(fmt::format("size = 16385\n{}", lone_faction))), HasSubstr("at most 16,384"));

  EXPECT_THAT(cause(link_with(fmt::format(
                  "size = 16385\nedges = \"unbounded\"\n{}[[event]]\ngeneration = 5\nfill = 0.5", lone_faction))),
              HasSubstr("at most 16,384"));

  std::string full = "[M2]\\n*$\\n";
  for (int level = 4; level <= 14; ++level) full += fmt::format("{0} {1} {1} {1} {1}\\n", level, level - 3);
  std::string boxes = fmt::format("size = 16384\n{}", lone_faction);
  std::string fills = boxes;
  for (int event = 0; event < 100; ++event) {
    boxes += "[[event]]\ngeneration = 9\npattern = { cells = \"" + full + "\" }\n";
    fills += "[[event]]\ngeneration = 1\nfill = 0.5\n";
  }
  EXPECT_THAT(cause(link_with(boxes)), HasSubstr("cover too much for a link"));
  EXPECT_THAT(cause(link_with(fills)), HasSubstr("too many events"));

  std::string edits = fmt::format("size = 9\n{}", lone_faction);
  for (int event = 0; event <= 8000; ++event) edits += "[[event]]\ngeneration = 0\nties = \"none\"\n";
  EXPECT_THAT(cause(link_with(edits)), HasSubstr("too many events"));

  Scenario vast = soup(rules_of({"Life"}), {2048, 2048});
  vast.patterns = {{all_cells(World(vast))}};
  EXPECT_THAT(refusal([&] { packed_for_link(vast); }), HasSubstr("does not fit a link"));
}

TEST(Links, CountAnUnboundedWorldByItsPatterns) {
  const auto is_far_with = [](const std::string& cells) {
    return is_far(load_scenario(
        link_with(fmt::format("size = 1\nedges = \"unbounded\"\n{}[start]\npattern = {{ cells = \"{}\" }}\n",
                              lone_faction, cells),
                  3000)));
  };
  EXPECT_FALSE(is_far_with("3o!"));
  EXPECT_FALSE(is_far_with("o900000$900000bo!"));
  EXPECT_TRUE(is_far_with("9000o9000$9000o!"));
}

TEST(Links, RefuseADuelThatGoesOnAndOn) {
  // Two blocks and, beside them, a move in every generation that changes nothing for long.
  std::string text =
      "side = 30\ninterval = 1\nwhite = [[2, 2], [3, 2], [2, 3], [3, 3], [9, 9], [9, 20]]\n"
      "black = [[20, 20], [21, 20], [20, 21], [21, 21]]\n";
  for (int generation = 1; generation <= 5001; ++generation)
    text += fmt::format("[[move]]\ngeneration = {}\nplayer = \"white\"\nadd = [12, 12]\n", generation);
  EXPECT_NO_THROW(duel::parse_record(text, "a file"));
  EXPECT_THAT(refusal([&] {
                duel::record_of({packed_for_link(text), {}, {"person", "person"}});
              }),
              HasSubstr("at most 5000 generations"));
}

TEST_F(Controlling, ALinkHasTheEditsAndTheGeneration) {
  open(soup(rules_of({"B34/S23", "B3/S23"}, Relation::enemy), {200, 120}));
  world.fast_forward(30);
  settle();
  world.tools.choose(viewer::Tool::place);
  world.edit(world.tools.press({50, 50}, 2));
  world.add_faction();
  world.fast_forward(25);
  settle();
  world.settings.player = "https://example.org/warlife/#old";
  std::string link;
  world.copy_link([&](const std::string& text) { link = text; });
  settle();
  EXPECT_THAT(link, testing::StartsWith("https://example.org/warlife/#warlife=1&generation=55&"));

  Controlled other;
  other.world.open_text(link);
  other.settle();
  EXPECT_EQ(other.world.report().generation, 55);
  EXPECT_FALSE(other.world.is_running());
  EXPECT_EQ(other.cells(), cells());
}

TEST_F(Controlling, AFarLinkWaitsToBeAsked) {
  world.open_text(link_with(fmt::format("size = 1024\n{}[start]\nfill = 0.5\n", lone_faction), 1'000'000'000'000));
  settle();
  EXPECT_EQ(world.report().generation, 0);
  EXPECT_FALSE(world.is_running());
  EXPECT_EQ(world.far_generation(), 1'000'000'000'000);
  EXPECT_THAT(world.notice.value().text, HasSubstr("a long way"));
}

}  // namespace
}  // namespace warlife::test
