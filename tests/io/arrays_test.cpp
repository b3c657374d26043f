// NumPy arrays and PNG images as patterns.

#include <png.h>

#include "core/rules/factions.hpp"
#include "support/support.hpp"

namespace warlife::test {
namespace {

using namespace std::string_literals;
using testing::Contains;
using testing::HasSubstr;

class Arrays : public testing::Test {
 protected:
  Scenario open(const std::string& content) { return load_scenario(folder.write("cells", content)); }
  Patch cells(const std::string& content) { return open(content).patterns.at(0).cells.read(); }

  static std::string npy(const std::string& type, const std::string& numbers, const std::string& shape = "2, 3",
                         const std::string& by_columns = "False") {
    const std::string dict =
        "{'descr': '" + type + "', 'fortran_order': " + by_columns + ", 'shape': (" + shape + "), }\n";
    return "\x93NUMPY\1\0"s + static_cast<char>(dict.size()) + '\0' + dict + numbers;
  }

  /// The pixels are rows of `format`.
  static std::string png(int width, png_uint_32 format, const std::string& pixels) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.format = format;
    image.width = width;
    image.height =
        static_cast<png_uint_32>(pixels.size() / PNG_IMAGE_ROW_STRIDE(image) / PNG_IMAGE_PIXEL_COMPONENT_SIZE(format));
    std::string bytes(100'000, 0);
    png_alloc_size_t size = bytes.size();
    EXPECT_NE(png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr), 0);
    return bytes.substr(0, size);
  }

  Folder folder;
};

TEST_F(Arrays, AMapMayHaveAWallAllRound) {
  const auto walls = [&](int width, png_uint_32 format, const std::string& pixels) {
    folder.write("map.png", png(width, format, pixels));
    const auto file = folder.write("map.toml", R"(size = [16, 16]
                                                  faction = [{name = "Rock", rule = "wall"}]
                                                  start.pattern = [{file = "map.png", faction = "Rock"}])");
    return load_scenario(file).patterns.at(0).cells.read();
  };
  // A space is darker than a tilde.
  EXPECT_EQ(walls(5, PNG_FORMAT_GRAY, std::string(5, ' ') + " ~~~  ~~~  ~~~  ~~~  ~~~  ~~~  ~~~  ~~~ " + "     "),
            cells_of({"AAAAA", "A...A", "A...A", "A...A", "A...A", "A...A", "A...A", "A...A", "A...A", "AAAAA"}));
  EXPECT_EQ(walls(5, PNG_FORMAT_GRAY, "~   ~"), cells_of({"A...A"}));
  EXPECT_EQ(walls(3, PNG_FORMAT_GA, "~\xff~\xff~\xff~\xff \0~\xff~\xff~\xff~\xff"s), cells_of({"AAA", "A.A", "AAA"}));
}

TEST_F(Arrays, EveryPlainNumberTypeAndOrderOpens) {
  const Patch expected = cells_of({"A.B", ".BA"});
  struct Type {
    std::string name;
    std::string one;  // lowest byte first
    std::string two;
  };
  for (const auto& [name, one, two] : std::vector<Type>{{"u1", "\1", "\2"},
                                                        {"i2", "\1\0"s, "\2\0"s},
                                                        {"u4", "\1\0\0\0"s, "\2\0\0\0"s},
                                                        {"i8", "\1\0\0\0\0\0\0\0"s, "\2\0\0\0\0\0\0\0"s},
                                                        {"f2", "\0\x3c"s, "\0\x40"s},
                                                        {"f4", "\0\0\x80\x3f"s, "\0\0\0\x40"s},
                                                        {"f8", "\0\0\0\0\0\0\xf0\x3f"s, "\0\0\0\0\0\0\0\x40"s}}) {
    for (const bool is_big : {false, true}) {
      const auto numbers = [&, one = one, two = two](std::string_view states) {
        std::string bytes;
        for (const char state : states) {
          const std::string number = state == '0' ? std::string(one.size(), 0) : (state == '1' ? one : two);
          is_big ? bytes.append(number.rbegin(), number.rend()) : bytes.append(number);
        }
        return bytes;
      };
      const std::string type = (is_big ? ">" : "<") + name;
      EXPECT_EQ(cells(npy(type, numbers("102021"))), expected) << type;
      EXPECT_EQ(cells(npy(type, numbers("100221"), "2, 3, 1", "True")), expected) << type;
    }
  }
  EXPECT_EQ(cells(npy("|b1", "\1\0\1\0\1\1"s)), cells_of({"A.A", ".AA"}));
  EXPECT_EQ(cells(npy("<f16", "\0\0\0\0\0\0\0\x80\0\x40junk!!"s, "1, 1")), cells_of({"B"}));
}

TEST_F(Arrays, WhatIsNoArrayOfStatesIsRefused) {
  for (const auto& [content, cause] :
       std::vector<std::pair<std::string, std::string>>{{npy("|u1", "\1\1\1\1\1"), "truncated"},
                                                        {npy("|u1", "\1\1\1\1\1\1", "6,"), "two axes"},
                                                        {npy("|u1", "\1\1\1\1\1\1\1\1", "2, 2, 2"), "two axes"},
                                                        {npy("|u1", "", "0, 3"), "empty"},
                                                        {npy("|u1", "", "16777216, 16777216"), "truncated"},
                                                        {npy("|O", "123456"), "plain numbers"},
                                                        {npy("|i1", "\1\1\1\1\xff\1"), "at [1, 1], -1 is no state"},
                                                        {npy("|u1", "\1\1\1\1\x40\1"), "state 64 has no faction"},
                                                        {npy("<f2", "\0\x38"s, "1, 1"), "0.5 is no state"}}) {
    EXPECT_THAT(refusal([&, content = content] { open(content); }), HasSubstr(cause));
  }
}

TEST_F(Arrays, APicturesBorderIsEmptyAndEachOtherColourAFaction) {
  const Patch expected = cells_of({"AB", ".A"});
  EXPECT_EQ(cells(png(4, PNG_FORMAT_GRAY,
                      "...."
                      ".ab."
                      "..a."
                      "....")),
            expected);
  EXPECT_EQ(cells(png(4, PNG_FORMAT_GRAY,
                      "zzzz"
                      "z.bz"
                      "zz.z"
                      "zzzz")),
            expected);
  EXPECT_EQ(cells(png(4, PNG_FORMAT_LINEAR_Y,
                      "........"
                      "../.0..."
                      "..../..."
                      "........")),
            expected);
  EXPECT_EQ(cells(png(2, PNG_FORMAT_RGBA, "red!blu!any\0red!"s)), expected);
  EXPECT_THAT(open(png(2, PNG_FORMAT_GRAY, "ab.a")).notes(), Contains(HasSubstr("border")));
  std::string shades;
  for (char shade = 0; shade < 64; ++shade) shades += shade;
  EXPECT_THAT(refusal([&] { open(png(8, PNG_FORMAT_GRAY, shades)); }), HasSubstr("photograph"));
  EXPECT_THAT(refusal([&] { open(png(8, PNG_FORMAT_GRAY, shades).substr(0, 70)); }), HasSubstr("truncated"));
}

TEST_F(Arrays, APicturesChunkCannotClaimMoreThanTheFileHolds) {
  const std::string whole = png(3, PNG_FORMAT_GRAY, "....a....");
  const std::size_t after_header = 33;
  for (const char* length : {"\x7f\xff\xff\xff", "\xff\xff\xff\xf4"}) {
    for (const std::string type : {"tEXt", "zTXt", "iTXt", "sPLT", "IDAT"}) {
      const std::string chunk = length + type + "....";
      EXPECT_THAT(refusal([&] { open(std::string(whole).insert(after_header, chunk)); }), HasSubstr("cannot be found"));
      EXPECT_EQ(cells(whole + chunk), cells_of({"A"}));
    }
  }
}

TEST_F(Arrays, OwnFilesComeBackAsTheSameCells) {
  for (const int factions : {1, 4, 9, 12, 31}) {
    Scenario scenario = soup(numbered_factions(std::vector<Rule>(factions), Relation::ally), {45, 30}, 0.9);
    scenario.edges = Edges::dead;
    scenario.rules.faction(1).colour = scenario.rules.faction(factions).colour;
    const World world(scenario, on(EngineKind::reference));
    save(world, folder / "a.npy");
    const Scenario array = load_scenario(folder / "a.npy", {std::nullopt, world.size()});
    EXPECT_EQ(World(array).digest(), world.digest()) << factions;
    for (const double zoom : {1, 3}) {
      save(world, folder / "a.png", {std::nullopt, zoom, 25, ""});
      const World pictured(load_scenario(folder / "a.png"));
      EXPECT_EQ(pictured.digest(), world.digest()) << factions;
      EXPECT_EQ(pictured.rules(), world.rules());
      EXPECT_EQ(pictured.edges(), Edges::dead);
    }
    save(world, folder / "a.png", {std::nullopt, 0.5, 25, ""});
    EXPECT_THAT(refusal([&] { load_scenario(folder / "a.png"); }), HasSubstr("zoomed out"));
  }
}

}  // namespace
}  // namespace warlife::test
