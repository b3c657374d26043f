// The file browser, and the dialogs that open and save a world with it.

#include "core/os/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/cells/rectangles.hpp"
#include "core/text.hpp"
#include "io/output_file.hpp"
#include "io/player.hpp"
#include "io/writers/writers.hpp"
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

namespace {

struct Kind {
  const char* name;
  std::string_view extensions;  ///< The usual one first.
  const char* explanation;
};

/// In the order of SaveKind.
constexpr std::array<Kind, 9> kinds = {{
    {"Snapshot", ".wol",
     "The rules, the cells and all past populations, to go on from. It cannot step back; a replay can."},
    {"Scenario", ".toml",
     "The rules and the cells as they are now, as text that you can edit. Many cells go in a pattern file beside it."},
    {"Replay", ".toml", "The start and everything done since, as a small scenario."},
    {"Recipe", ".toml",
     "The rules as they are now, the layout and the seed, in a few lines. It opens at generation 0."},
    {"Pattern", ".rle .mc .cells .npy", "The cells for Golly, as .rle, .mc or .cells; or an array, as .npy."},
    {"Picture", ".png", "A picture of the world."},
    {"Recording", ".gif .mp4 .webm .mkv",
     "Films the world until you finish the recording, as .gif, or with ffmpeg as .mp4, .webm or .mkv."},
    {"Populations", ".csv .svg", "Every generation's populations, as a .csv table or a .svg chart."},
    {"Page", ".html", "One file that plays this war in any browser, offline."},
}};

/// Patterns are recognised by content and may have any name, so only extensions that are never patterns are hidden.
constexpr std::string_view never_opened = ".gif .jpg .svg .mp4 .webm .mkv .json .html .rule .pdf .zip";

bool takes(const Kind& kind, const std::filesystem::path& file) {
  return std::ranges::count(split(kind.extensions, ' '), lower_case(file.extension().string())) != 0;
}

class SaveDialog {
 public:
  SaveDialog(const App& app, SaveKind kind, std::function<void()> then)
      : browser_(app.folder, std::filesystem::path(app.controller.report().name).stem().string()),
        then_(std::move(then)) {
    choose(kind);
  }

  bool operator()(App& app) {
    const Recipe recipe = app.controller.report().recipe;
    for (int index = 0; index < std::ssize(kinds); ++index) {
      if (!offers(static_cast<SaveKind>(index), recipe)) continue;
      if (index > 0) ImGui::SameLine(0, em(0.15));
      if (toggle(kinds.at(index).name, index == static_cast<int>(kind_))) choose(static_cast<SaveKind>(index));
    }
    paragraph(kind().explanation, colours::quiet);
    if (kind_ == SaveKind::recipe && recipe == Recipe::without_edits)
      paragraph("It leaves out the cells that you have placed or erased. A replay keeps them.", colours::warning);
    if (kind_ == SaveKind::scenario && recipe == Recipe::whole && app.controller.report().generation > 0)
      paragraph("You have edited no cell. A recipe holds the rules, the layout and the seed in a few lines.",
                colours::advice);
    if (kind_ == SaveKind::picture || kind_ == SaveKind::recording) checkbox("Only what is in view", only_view_);
    if (kind_ == SaveKind::pattern && app.controller.tools.selection()) checkbox("Only the selection", only_selection_);
    if (kind_ == SaveKind::pattern && app.controller.rules().size() > 1)
      checkbox("With the rule file that Golly needs", with_rule_);
    return browser_.ask(app, kind_ == SaveKind::recording ? "Record" : "Save",
                        [&](const auto& file) { return try_to_save(app, file); });
  }

 private:
  [[nodiscard]] const Kind& kind() const { return kinds.at(static_cast<int>(kind_)); }

  /// Before the world is dropped, only what keeps all the edits.
  [[nodiscard]] bool offers(SaveKind offered, Recipe recipe) const {
    if (offered == SaveKind::recipe) return then_ ? recipe == Recipe::whole : recipe != Recipe::none;
    return !then_ || offered < SaveKind::recipe;
  }

  [[nodiscard]] Saving saving_of_text() const {
    if (kind_ == SaveKind::populations) return Saving::history;
    if (kind_ == SaveKind::recipe) return Saving::recipe;
    if (kind_ == SaveKind::page) return Saving::page;
    return kind_ == SaveKind::replay ? Saving::replay : Saving::scenario;
  }

  void choose(SaveKind chosen) {
    kind_ = chosen;
    only_view_ = chosen == SaveKind::recording;
    std::filesystem::path file(browser_.name);
    if (!takes(kind(), file)) browser_.name = file.replace_extension(split(kind().extensions, ' ')[0]).string();
  }

  [[nodiscard]] SaveOptions options(const App& app) const {
    SaveOptions chosen;
    if (kind_ == SaveKind::picture && only_view_) chosen = app.controller.view_options(8192);
    if (kind_ == SaveKind::recording && only_view_) chosen = app.controller.view_options(1080);
    chosen.view = app.controller.view;
    chosen.theme = app.controller.settings.theme;
    if (kind_ == SaveKind::pattern && only_selection_) chosen.region = app.controller.tools.selection();
    if (chosen.region &&
        !range_of(app.controller.report().size, app.controller.report().edges).contains(*chosen.region))
      throw InputError("The selection crosses the seam; copy it to the clipboard instead.");
    return chosen;
  }

  bool try_to_save(App& app, std::filesystem::path file) {
    // A typed extension overrides the chosen kind.
    const auto* meant = std::ranges::find_if(kinds, [&](const Kind& one) { return takes(one, file); });
    if (!takes(kind(), file) && meant != kinds.end() && (!then_ || meant < &kinds[3]))
      kind_ = static_cast<SaveKind>(meant - kinds.begin());
    if (!takes(kind(), file)) file += split(kind().extensions, ' ')[0];

    const std::string extension = lower_case(file.extension().string());
    const bool is_text = extension == ".toml" || extension == ".csv" || extension == ".html";
    if (kind_ == SaveKind::page) check_page(file, app.controller.report().size, app.controller.report().edges);
    is_text ? OutputFile::check(file)
            : check_save(file, app.controller.report().size, app.controller.rules(), options(app),
                         app.controller.report().edges);
    // The rule file is named after the rules, as the pattern expects, so it never replaces the file of other rules.
    const std::filesystem::path rule_file = file.parent_path() / (golly_rule_name(app.controller.rules()) + ".rule");
    const bool needs_rule = with_rule_ && kind_ == SaveKind::pattern && app.controller.rules().size() > 1;
    if (needs_rule) check_save(rule_file, app.controller.report().size, app.controller.rules());
    if (!browser_.may_write(file)) return false;
    if (needs_rule) app.controller.save(Saving::world, rule_file);
    if (kind_ == SaveKind::recording) {
      app.controller.start_recording(file, options(app));
    } else if (is_text) {
      app.controller.save(saving_of_text(), file, {}, then_);
    } else {
      app.controller.save(Saving::world, file, options(app), then_);
    }
    return true;
  }

  FileBrowser browser_;
  std::function<void()> then_;
  SaveKind kind_ = SaveKind::snapshot;
  bool only_view_ = false;
  bool with_rule_ = false;
  bool only_selection_ = false;
};

}  // namespace

Dialog save_dialog(const App& app, SaveKind kind, std::function<void()> then) {
  return {"Save", 45, SaveDialog(app, kind, std::move(then))};
}

Dialog open_dialog(const App& app) {
  return {"Open", 36, [browser = FileBrowser(app.folder, "", never_opened)](App& shown) mutable {
            paragraph(
                "A scenario, a snapshot, or a pattern from Golly or LifeWiki. You can also drop a file on the window.",
                colours::quiet);
            return browser.ask(shown, "Open", [&](const std::filesystem::path& file) {
              if (!exists(file)) throw InputError("There is no such file.");
              open_file(shown, file.string());
              return true;
            });
          }};
}

}  // namespace warlife::viewer
