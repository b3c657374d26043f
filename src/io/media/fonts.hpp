#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

struct FT_FaceRec_;
struct FT_LibraryRec_;

namespace warlife {

enum class FontWeight { regular, bold };

/// A scalable font, in a file or else in memory.
struct Font {
  std::filesystem::path file;
  std::string_view bytes;
  int face = 0;  ///< Its number within a collection.
  std::function<bool(char32_t)> has;
};

/// Opens fonts for one thread, and closes them all at its end.
class FreeType {
 public:
  FreeType();
  FreeType(const FreeType&) = delete;
  FreeType& operator=(const FreeType&) = delete;
  ~FreeType();

  /// Null if the font cannot be read.
  [[nodiscard]] FT_FaceRec_* open(const Font& font) const;

 private:
  FT_LibraryRec_* library_ = nullptr;
};

/// Visits the system's fonts, Inter first and then the best substitutes, for as long as `visit` returns true.
void for_each_font(FontWeight weight, const std::function<bool(const Font&)>& visit);

}  // namespace warlife
