find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET fontconfig freetype2)
find_path(IMGUI_BACKENDS_DIR imgui_impl_glfw.h HINTS ${imgui_INCLUDE_DIRS} PATH_SUFFIXES backends REQUIRED)

warlife_library(viewer
  SOURCES actions.cpp graphics.cpp input.cpp map_layer.cpp screen.cpp shortcuts.cpp theme.cpp viewer.cpp widgets.cpp
          window.cpp dialogs/browser.cpp dialogs/files.cpp dialogs/gallery.cpp dialogs/help.cpp dialogs/host.cpp
          dialogs/settings.cpp dialogs/worlds.cpp panels/chart.cpp panels/diplomacy.cpp panels/factions.cpp
          panels/inspector.cpp panels/map_marks.cpp panels/map_view.cpp panels/menus.cpp panels/messages.cpp
          panels/status_line.cpp panels/tool_strip.cpp panels/transport.cpp panels/world_panel.cpp
          duel/board.cpp duel/dialogs.cpp duel/scores.cpp duel/screen.cpp
  LINKS warlife_viewer_model)
target_include_directories(warlife_viewer SYSTEM PRIVATE ${IMGUI_BACKENDS_DIR})
target_link_libraries(warlife_viewer PRIVATE PkgConfig::imgui PkgConfig::fonts glfw ${CMAKE_DL_LIBS})
