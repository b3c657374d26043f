#pragma once

#include "io/output_file.hpp"
#include "io/pattern.hpp"
#include "warlife/world.hpp"

namespace warlife {

Pattern parse_rle(const Text& text, States states);

void write_rle(const World& world, OutputFile& output);

}  // namespace warlife
