#include "viewer/dialogs/browser.hpp"

#include <algorithm>
#include <utility>

#include "core/os/files.hpp"
#include "core/text.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "warlife/error.hpp"

namespace warlife::viewer {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries = 20'000;

}  // namespace

FileBrowser::FileBrowser(const fs::path& folder, std::string first_name, std::string_view unlisted)
    : name(std::move(first_name)), unlisted_(split(unlisted, ' ')) {
  enter(folder);
}

void FileBrowser::enter(const fs::path& folder) {
  folder_ = full_path(folder.empty() ? "." : folder);
  std::error_code error;
  entries_.clear();
  for (fs::directory_iterator entry(folder_, error);
       !error && entry != fs::directory_iterator() && entries_.size() < most_entries; entry.increment(error)) {
    std::error_code ignored;
    const std::string own = entry->path().filename().string();
    const std::string extension = lower_case(entry->path().extension().string());
    if (!own.starts_with('.') && (extension.empty() || std::ranges::count(unlisted_, extension) == 0))
      entries_.push_back({!entry->is_directory(ignored), own, static_cast<std::int64_t>(entry->file_size(ignored))});
  }
  problem_ = error ? error.message() : (entries_.size() == most_entries ? "Not all files are listed; type a name" : "");
  std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair(entry.is_file, lower_case(entry.name)); });
}

fs::path FileBrowser::chosen() const {
  std::string typed(trim(name));
  if (typed.size() > 1 && typed.front() == '"' && typed.back() == '"')  // as Explorer's "Copy as path" gives it
    typed = typed.substr(1, typed.size() - 2);
  if (typed.empty()) throw InputError("Choose a file, or type its name.");
  if (typed == "~") return home_folder();
  if (typed.starts_with(R"(\\)")) return full_path(typed);  // a network share, which `/` would put on this drive
  return full_path(typed.starts_with("~/") ? home_folder() / typed.substr(2) : folder_ / typed);
}

bool FileBrowser::ask(App& app, const char* verb, const std::function<bool(const fs::path&)>& use) {
  const auto choose = [&] {
    std::error_code ignored;
    if (!is_directory(chosen(), ignored)) return use(chosen());
    enter(chosen());
    name.clear();
    replaces_.reset();
    app.focus(Field::dialog);
    return false;
  };
  const bool double_clicked = draw(app);
  if (name == replaces_) paragraph("That file exists. Replace it?", colours::warning);
  return confirm_row(app, name == replaces_ ? "Replace" : verb, choose) ||
         (double_clicked && app.attempt_in_dialog(choose));
}

bool FileBrowser::may_write(const fs::path& file) { return !exists(file) || std::exchange(replaces_, name) == name; }

bool FileBrowser::draw(App& app) {
  std::optional<fs::path> next;
  if (ImGui::Button("Up")) next = folder_ / "..";
  ImGui::SameLine(0, em(0.15));
  if (ImGui::Button("Home")) next = home_folder();
  for (const fs::path& drive : drives()) {
    ImGui::SameLine(0, em(0.15));
    if (ImGui::Button(drive.root_name().string().c_str())) next = drive;
  }
  ImGui::SameLine();
  paragraph(folder_.string(), colours::quiet);

  bool is_chosen = false;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colours::well);
  begin_padded_child("files", {0, std::clamp(ImGui::GetIO().DisplaySize.y - em(22), em(4), em(15))});
  if (!problem_.empty()) label(problem_, colours::warning);
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(entries_.size())); clipper.Step();) {
    for (const Entry& entry :
         std::span(entries_).subspan(clipper.DisplayStart, clipper.DisplayEnd - clipper.DisplayStart)) {
      const bool pressed = selectable_text(entry.is_file ? entry.name : entry.name + "/",
                                           entry.is_file && entry.name == name, ImGuiSelectableFlags_AllowDoubleClick);
      if (entry.is_file && entry.bytes >= 0) {
        const std::string size = bytes_text(entry.bytes);
        draw_text(*ImGui::GetWindowDrawList(), ImGui::GetItemRectMax() - ImVec2{text_width(size) + em(0.3), em(1.25)},
                  size, colours::quiet);
      }
      if (pressed && entry.is_file) name = entry.name;
      if (pressed && !entry.is_file && !ImGui::IsMouseDoubleClicked(0)) next = folder_ / entry.name;
      is_chosen = is_chosen || (pressed && entry.is_file && ImGui::IsMouseDoubleClicked(0));
    }
  }
  if (next) ImGui::SetScrollY(0);
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (next) enter(*next);
  app.folder = folder_;

  caption("Name", 3.5);
  app.offer_focus(Field::dialog);
  text_input("##name", name, "A name or a path");
  return is_chosen;
}

}  // namespace warlife::viewer
