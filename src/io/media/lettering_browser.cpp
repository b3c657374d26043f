// A browser gives no fonts to its pages, so pictures that are saved there have no legend.

#include "io/media/lettering.hpp"
#include "warlife/error.hpp"

namespace warlife {

std::vector<const Lettering::Glyph*> Lettering::glyphs_of(std::string_view /*text*/) {
  throw RunError("a picture with a legend needs the desktop program");
}

}  // namespace warlife
