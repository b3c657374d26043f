// Names, sharing and quoting, where Windows differs.

#include <fstream>

#include "core/os/files.hpp"
#include "io/output_file.hpp"
#include "support/support.hpp"

namespace warlife::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(WindowsFiles, ANameThatWindowsCannotHoldIsRefusedBeforeAnythingIsWritten) {
  const Folder folder;
  for (const char* name : {"12:30.rle", "what?.rle", "a|b.rle"})
    EXPECT_THAT(refusal([&] { OutputFile::check(folder / name); }), HasSubstr("a name has none of"));
  EXPECT_THAT(refusal([&] { OutputFile::check(folder / "aux.rle"); }), HasSubstr("for a device"));
  EXPECT_THAT(folder.list(), ElementsAre());
}

TEST(WindowsFiles, AReadOnlyFileIsKept) {
  const Folder folder;
  const std::filesystem::path file = folder.write("kept.rle", "old");
  permissions(file, std::filesystem::perms::owner_read);
  EXPECT_THAT(refusal([&] { OutputFile::check(file); }), HasSubstr("read-only"));
}

TEST(WindowsFiles, AFileThatAnotherProgramHoldsStaysWhole) {
  const Folder folder;
  const std::filesystem::path file = folder.write("table.csv", "old");
  {
    OutputFile output(file);
    output.write("new");
    const std::ifstream spreadsheet(file);
    EXPECT_THAT([&] { output.commit(); }, testing::ThrowsMessage<RunError>(HasSubstr("another program has it open")));
    EXPECT_THAT(refusal([&] { OutputFile::check(file); }), HasSubstr("another program has it open"));
  }
  EXPECT_EQ(folder.read("table.csv"), "old");
  EXPECT_THAT(folder.list(), ElementsAre("table.csv"));
}

TEST(WindowsFiles, NulTakesAnything) {
  OutputFile output("NUL");
  output.write("bytes");
  EXPECT_NO_THROW(output.commit());
}

TEST(WindowsFiles, ALockIgnoresTheCaseOfTheName) {
  const Folder folder;
  const FileLock lock(folder / "ночь.wol");
  EXPECT_THAT(refusal([&] { FileLock(folder / "x" / ".." / "НОЧЬ.WOL"); }), HasSubstr("another run"));
}

TEST(WindowsFiles, ANetworkShareKeepsItsTwoBackslashes) {
  EXPECT_EQ(full_path(R"(\\server\share\a\..\b.rle)").string(), R"(\\server\share\b.rle)");
  EXPECT_TRUE(is_full_path(R"(\\server\share\b.rle)"));
  EXPECT_FALSE(is_full_path(R"(\b.rle)"));
}

TEST(WindowsShell, AWordStaysText) {
  EXPECT_EQ(shell_word(R"(C:\wars\a.toml)"), R"(C:\wars\a.toml)");
  EXPECT_EQ(shell_word("B3/S23,B36/S23"), R"("B3/S23,B36/S23")");
  EXPECT_EQ(shell_word("Tom's war & peace"), R"("Tom's war & peace")");
  EXPECT_EQ(shell_word("$(calc) 'a' \u2019"), "'$(calc) ''a'' \u2019\u2019'");
  EXPECT_EQ(shell_word("a\u201d; calc"), "'a\u201d; calc'");
}

}  // namespace
}  // namespace warlife::test
