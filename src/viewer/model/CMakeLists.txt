# All of the viewer that needs no window.
warlife_library(viewer_model
  SOURCES brush.cpp camera.cpp clip.cpp controller.cpp document.cpp journal.cpp keyframes.cpp map.cpp match.cpp
          observer.cpp reconciliation.cpp runner.cpp settings.cpp shelf.cpp simulation.cpp timeline.cpp tools.cpp
          trail.cpp
  LINKS warlife_duel)
target_link_libraries(warlife_viewer_model PRIVATE nlohmann_json::nlohmann_json)
