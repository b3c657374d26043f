#include "duel/record.hpp"

#include <cassert>

#include "fuzz.hpp"

void try_input(const std::string& bytes) {
  using namespace warlife::duel;
  const Record record = parse_record(bytes, "record");
  assert(parse_record(record_text(record), "again").terms == record.terms);
}
