// Inter is inside the program. Other scripts come from the installed fonts, which the registry lists.

#include <ft2build.h>
#include <windows.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "core/text.hpp"
#include "io/media/fonts.hpp"

namespace warlife {
namespace {

/// The faces of Windows' own interface, for most scripts, symbols, Chinese, Japanese, Korean, Indic scripts and Thai.
constexpr std::array interface_fonts = {"segoeui.ttf", "seguisym.ttf", "msyh.ttc",    "yugothr.ttc",
                                        "malgun.ttf",  "nirmala.ttf",  "nirmala.ttc", "leelawui.ttf"};

std::string_view resource(const char* name) {
  HRSRC found = FindResourceA(nullptr, name, RT_RCDATA);  // NOLINT(performance-no-int-to-ptr): inside the macro
  return {static_cast<const char*>(LockResource(LoadResource(nullptr, found))), SizeofResource(nullptr, found)};
}

std::vector<std::filesystem::path> installed_fonts() {
  std::array<wchar_t, MAX_PATH + 1> windows{};
  GetWindowsDirectoryW(windows.data(), MAX_PATH);
  std::vector<std::filesystem::path> files;
  for (HKEY root : {HKEY_LOCAL_MACHINE, HKEY_CURRENT_USER}) {  // NOLINT(performance-no-int-to-ptr): inside the macros
    HKEY key = nullptr;
    if (RegOpenKeyW(root, LR"(Software\Microsoft\Windows NT\CurrentVersion\Fonts)", &key) != ERROR_SUCCESS) continue;
    LSTATUS status = ERROR_SUCCESS;
    for (DWORD index = 0; status == ERROR_SUCCESS || status == ERROR_MORE_DATA; ++index) {
      std::array<wchar_t, 1024> name{};
      std::array<wchar_t, 1024> file{};  // a full path, or a name in the fonts' folder
      DWORD name_length = name.size();
      DWORD file_bytes = sizeof file - sizeof(wchar_t);
      status = RegEnumValueW(key, index, name.data(), &name_length, nullptr, nullptr,
                             reinterpret_cast<BYTE*>(file.data()), &file_bytes);
      if (status == ERROR_SUCCESS) files.push_back(std::filesystem::path(windows.data()) / "Fonts" / file.data());
    }
    RegCloseKey(key);
  }
  std::ranges::stable_sort(files, {}, [](const std::filesystem::path& file) {
    return std::ranges::find(interface_fonts, lower_case(file.filename().string()));
  });
  return files;
}

}  // namespace

void for_each_font(FontWeight weight, const std::function<bool(const Font&)>& visit) {
  const FreeType free_type;
  const auto offer = [&](const std::filesystem::path& file, std::string_view bytes) {
    FT_Face face = free_type.open({file, bytes, 0, {}});
    if (face == nullptr) return true;
    const auto has = [=](char32_t letter) { return FT_Get_Char_Index(face, letter) != 0; };
    const bool goes_on = !FT_IS_SCALABLE(face) || visit({file, bytes, 0, has});
    FT_Done_Face(face);
    return goes_on;
  };
  if (!offer({}, resource(weight == FontWeight::bold ? "BOLD_FONT" : "REGULAR_FONT"))) return;
  for (const std::filesystem::path& file : installed_fonts()) {
    if (!offer(file, {})) return;
  }
}

}  // namespace warlife
