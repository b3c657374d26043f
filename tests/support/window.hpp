#pragma once

#include "support/support.hpp"

namespace warlife::test {

/// The real window under Xvfb, driven by xdotool. Scripts find controls by their names; see window.sh.
class Window : public testing::Test {
 protected:
  Window() {
    folder.write(
        "two.toml",
        "size = 64\nfaction = [{name = 'Red', colour = '#ff0000'}, {name = 'B%s##lue', colour = '#0000ff'}]\n");
  }

  Outcome drive(const std::string& script, const std::string& before = "") {
    Outcome outcome = folder.shell(before + "\nsource " WARLIFE_SOURCE "/tests/support/window.sh\n" + script);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome;
  }

  World opened(const std::string& file) { return World(load_scenario(folder / file)); }

  /// With the camera that find_cell in window.sh expects.
  const std::string open_two = "open 'generation 0' two.toml --at 32,32 --zoom 20\n";
  Folder folder;
};

}  // namespace warlife::test
