#include <fontconfig/fontconfig.h>

#include <memory>

#include "io/media/fonts.hpp"

namespace warlife {

void for_each_font(FontWeight weight, const std::function<bool(const Font&)>& visit) {
  // Fontconfig's global configuration may be that of a program that uses the library, and is never freed.
  const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const char* description = weight == FontWeight::bold ? "Inter,sans-serif:weight=180" : "Inter,sans-serif";
  const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
      FcNameParse(reinterpret_cast<const FcChar8*>(description)), FcPatternDestroy);
  FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts(
      FcFontSort(config.get(), wanted.get(), FcTrue, nullptr, &result), FcFontSetDestroy);

  for (int index = 0; fonts && index < fonts->nfont; ++index) {
    const FcPattern* found = fonts->fonts[index];
    FcChar8* file = nullptr;
    FcCharSet* letters = nullptr;
    FcBool outline = FcFalse;
    FcPatternGetBool(found, FC_OUTLINE, 0, &outline);
    if (outline == FcFalse || FcPatternGetString(found, FC_FILE, 0, &file) != FcResultMatch ||
        FcPatternGetCharSet(found, FC_CHARSET, 0, &letters) != FcResultMatch)
      continue;
    Font font{reinterpret_cast<const char*>(file), {}, 0, [=](char32_t letter) {
                return FcCharSetHasChar(letters, letter) != FcFalse;
              }};
    FcPatternGetInteger(found, FC_INDEX, 0, &font.face);
    if (exists(font.file) && !visit(font)) return;
  }
}

}  // namespace warlife
