#include "core/os/files.hpp"
#include "support/support.hpp"

namespace warlife::test {
namespace {

TEST(PosixShell, AWordStaysText) {
  EXPECT_EQ(shell_word("B3/S23,B36/S23"), "B3/S23,B36/S23");
  for (const std::string word : {"it's; $x.rle", "", "`id` \"*\" \\"})
    EXPECT_EQ(Folder().shell("printf '[%s]' " + shell_word(word)).out, '[' + word + ']');
}

}  // namespace
}  // namespace warlife::test
