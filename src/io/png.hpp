#pragma once

#include "io/output_file.hpp"
#include "io/picture.hpp"

namespace warlife {

void write_png(const Picture& picture, OutputFile& output);

}  // namespace warlife
