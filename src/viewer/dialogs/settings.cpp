#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "io/values.hpp"
#include "viewer/dialogs/dialogs.hpp"

namespace warlife::viewer {

Dialog settings_dialog() {
  return {"Settings", 30, [](App& app) {
            Settings& settings = app.controller.settings;
            constexpr std::array scales = {0.85, 1.0, 1.25, 1.5, 2.0};
            caption("Interface size", 8);
            const auto current = static_cast<int>(std::ranges::find(scales, settings.interface_scale) - scales.begin());
            if (const auto chosen = choice({"85%", "100%", "125%", "150%", "200%"}, current))
              settings.interface_scale = scales.at(*chosen);

            caption("Scrolling", 8);
            if (const auto chosen = choice({"automatic", "zooms", "pans"}, static_cast<int>(settings.scrolling)))
              settings.scrolling = static_cast<Scrolling>(*chosen);
            paragraph("Automatic zooms with a wheel and pans with a trackpad. With Ctrl held, scrolling always zooms.",
                      colours::quiet);

            caption("Undo budget, MB", 8);
            if (const auto typed = text_field("##budget", std::to_string(settings.undo_megabytes))) {
              app.attempt_in_dialog([&] {
                app.controller.set_undo_megabytes(static_cast<int>(parse_whole(*typed, 0, most_undo_megabytes)));
                return false;
              });
            }
            if (!app.dialog_problem.empty()) paragraph(app.dialog_problem, colours::error);
            paragraph(fmt::format("{} is in use. Undo returns to a copy of the world and runs on from there, so more "
                                  "room only makes it quicker.",
                                  bytes_text(app.controller.report().undo_bytes)),
                      colours::quiet);

            caption("Links open", 8);
            if (const auto typed = text_field("##player", settings.player)) settings.player = trim(*typed);
            paragraph("The address of a published player. Without one, links open the player on this machine.",
                      colours::quiet);

            checkbox("Reduce flicker", settings.reduce_flicker);
            paragraph("A rule with B0 flashes, so a running world shows only its even generations.", colours::quiet);
            ImGui::Spacing();
            return toggle("Close", true);
          }};
}

}  // namespace warlife::viewer
