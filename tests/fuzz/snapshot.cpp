#include "io/snapshot.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <fstream>

#include "core/resumption.hpp"
#include "fuzz.hpp"

void try_input(const std::string& bytes) {
  using namespace warlife;
  static const std::string file = "/proc/self/fd/" + std::to_string(memfd_create("snapshot", 0));
  std::ofstream(file, std::ios::binary) << bytes;
  const Scenario scenario = load_snapshot(file);
  scenario.validate();
  scenario.resumed->read_cells([](Point, const Patch&) {});
  scenario.resumed->history.visit(0, max_generation, [](std::int64_t, const History::Era&, History::Row) {});
}
