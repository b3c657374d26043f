#include "io/media/lettering.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <new>

#include "core/text.hpp"
#include "io/media/fonts.hpp"

namespace warlife {
namespace {

Lettering::Glyph glyph_in(const FT_GlyphSlotRec& slot) {
  const FT_Bitmap& bitmap = slot.bitmap;
  Lettering::Glyph glyph{
      {slot.bitmap_left, -slot.bitmap_top, static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)},
      static_cast<int>((slot.advance.x + 32) / 64),
      {}};
  for (int y = 0; y < glyph.box.height; ++y) {
    const std::uint8_t* const row = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
    glyph.coverage.insert(glyph.coverage.end(), row, row + glyph.box.width);
  }
  return glyph;
}

}  // namespace

FreeType::FreeType() {
  if (FT_Init_FreeType(&library_) != 0) throw std::bad_alloc();
}

FreeType::~FreeType() { FT_Done_FreeType(library_); }

FT_Face FreeType::open(const Font& font) const {
  FT_Face face = nullptr;
  const FT_Error error = font.bytes.empty()
                             ? FT_New_Face(library_, font.file.string().c_str(), font.face, &face)
                             : FT_New_Memory_Face(library_, reinterpret_cast<const FT_Byte*>(font.bytes.data()),
                                                  static_cast<FT_Long>(font.bytes.size()), font.face, &face);
  return error == 0 ? face : nullptr;
}

void Lettering::load(std::u32string missing) {
  // Listing the fonts takes longer than drawing all of ASCII, which later texts are then likely to find.
  for (char32_t letter = ' '; letter < 0x7f && glyphs_.empty(); ++letter) missing += letter;
  const FreeType free_type;
  for_each_font(FontWeight::regular, [&](const Font& font) {
    if (std::ranges::none_of(missing, font.has)) return true;
    FT_Face face = free_type.open(font);
    if (face == nullptr || FT_Set_Pixel_Sizes(face, 0, font_pixels_) != 0) return true;
    std::erase_if(missing, [&](char32_t letter) {
      if (!font.has(letter) ||
          FT_Load_Char(face, letter, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0)
        return false;
      glyphs_[letter] = glyph_in(*face->glyph);
      return true;
    });
    return !missing.empty();
  });
  if (!glyphs_.contains('?'))
    throw RunError("a legend needs a font, and none is installed; install one, or leave the legend out");
  for (const char32_t letter : missing) glyphs_[letter] = glyphs_.at('?');
}

std::vector<const Lettering::Glyph*> Lettering::glyphs_of(std::string_view text) {
  std::u32string letters;
  std::u32string missing;
  while (!text.empty()) {
    const auto [code, length] = first_character(text);
    letters += length == 0 ? '?' : code;
    if (!glyphs_.contains(letters.back())) missing += letters.back();
    text.remove_prefix(std::max<std::size_t>(1, length));
  }
  if (!missing.empty()) load(missing);
  std::vector<const Glyph*> glyphs(letters.size());
  std::ranges::transform(letters, glyphs.begin(), [&](char32_t letter) { return &glyphs_.at(letter); });
  return glyphs;
}

}  // namespace warlife
