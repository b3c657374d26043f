// The dialogs that make a world of another size, and go to a place in it.

#include <fmt/format.h>

#include "core/cells/planes.hpp"
#include "core/cells/rectangles.hpp"
#include "core/os/machine.hpp"
#include "core/text.hpp"
#include "io/values.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "warlife/error.hpp"

namespace warlife::viewer {
namespace {

constexpr std::int64_t most_paced_cells = 2048 * 2048;

class SizeFields {
 public:
  explicit SizeFields(const Report& report) : edges(report.edges), text_(to_string(report.size)) {}

  Edges edges;

  /// Throws InputError.
  [[nodiscard]] Size size() const { return parse_size(text_); }

  /// `kept` is the size of a world whose cells are copied, and kept for undo to start from.
  void draw(App& app, int factions, Size kept = {}) {
    caption("Size");
    app.offer_focus(Field::dialog);
    text_input("##size", text_, "Such as 8192 x 4096");
    caption("");
    for (const int side : {256, 1024, 4096, 16384, 65536}) {
      if (side != 256) ImGui::SameLine(0, em(0.15));
      if (ImGui::Button(std::to_string(side).c_str())) text_ = to_string(Size{side, side});
    }
    caption("Edges");
    if (const auto chosen = choice({"wrap round", "dead", "unbounded"}, static_cast<int>(edges)))
      edges = static_cast<Edges>(*chosen);
    caption("Memory");
    try {
      const std::int64_t needed =
          2 * Planes::bytes(size(), factions) +
          Planes::bytes({std::min(kept.width, size().width), std::min(kept.height, size().height)}, factions);
      paragraph(fmt::format("{} of {} free", bytes_text(needed), bytes_text(free_)),
                needed > free_ ? colours::error : colours::text);
    } catch (const InputError&) {
      label("–", colours::quiet);
    }
  }

 private:
  std::string text_;
  std::int64_t free_ = available_memory();
};

}  // namespace

Dialog new_world_dialog(const App& app) {
  return {"New world", 26,
          [fields = SizeFields(app.controller.report()), plain = false, filled = true](App& shown) mutable {
            fields.draw(shown, plain ? 1 : shown.controller.rules().highest_state());
            caption("Factions");
            if (const auto chosen = choice({"as they are now", "plain Life"}, plain ? 1 : 0)) plain = *chosen == 1;
            caption("Cells");
            if (const auto chosen = choice({"random", "none"}, filled ? 0 : 1)) filled = *chosen == 0;
            return confirm_row(shown, "Create", [&] {
              Scenario scenario;
              scenario.size = fields.size();
              scenario.edges = fields.edges;
              scenario.seed = shown.take_seed();
              plain ? static_cast<void>(scenario.rules.add("Life"))
                    : static_cast<void>(scenario.rules = shown.controller.rules());
              if (filled) scenario.fill = shown.fill;
              // At full speed a small world would be ash before it was seen.
              if (scenario.size.area() <= most_paced_cells) scenario.presentation.speed = 60;
              unless_unsaved(shown, [&shown, scenario] {
                shown.controller.open("Making the world", [scenario] { return Opening{"untitled", scenario, {}}; });
              });
              return true;
            });
          }};
}

Dialog resize_dialog(const App& app) {
  return {"Resize", 26, [fields = SizeFields(app.controller.report())](App& shown) mutable {
            fields.draw(shown, shown.controller.rules().highest_state(), shown.controller.report().size);
            const bool can_undo = !shown.controller.report().too_large_for_undo;
            paragraph(
                fmt::format("{} The history starts anew. {}",
                            fields.edges == Edges::unbounded
                                ? "An unbounded world keeps every cell; its size is only a frame for random fills."
                                : "The cells stay in the middle, and those that no longer fit are left out.",
                            can_undo ? "Undo brings the old world back."
                                     : "This world is too large to keep, so that cannot be undone."),
                colours::quiet);
            return confirm_row(shown, "Resize", [&] {
              const auto resize = [&shown, size = fields.size(), edges = fields.edges] {
                shown.controller.resize(size, edges);
              };
              const Report& report = shown.controller.report();
              const bool keeps_cells =
                  fields.edges == Edges::unbounded ||
                  (report.edges != Edges::unbounded && Rect::of(fields.size()).contains(Rect::of(report.size)));
              can_undo || keeps_cells ? resize() : unless_unsaved(shown, resize);
              return true;
            });
          }};
}

Dialog go_to_dialog(const App& app) {
  const Point centre = app.controller.camera.centre();
  return {"Go to a cell", 20, [text = fmt::format("{}, {}", centre.x, centre.y)](App& shown) mutable {
            caption("Column, row", 6.5);
            shown.offer_focus(Field::dialog);
            text_input("##cell", text);
            return confirm_row(shown, "Go", [&] {
              const Point cell = parse_point(text);
              const Report& report = shown.controller.report();
              const Rect range = range_of(report.size, report.edges);
              if (!range.contains({cell.x, cell.y, 1, 1}))
                throw InputError(fmt::format("The cells run from {}, {} to {}, {}.", range.x, range.y,
                                             range.right() - 1, range.bottom() - 1));
              shown.controller.stop_following();
              Camera& camera = shown.controller.camera;
              if (camera.zoom() < inspecting_zoom && shown.controller.sees_everything()) camera.set_zoom(8);
              camera.go_to({cell.x + 0.5, cell.y + 0.5});
              return true;
            });
          }};
}

}  // namespace warlife::viewer
