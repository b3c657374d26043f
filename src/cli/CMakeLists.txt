warlife_library(cli EXCLUDE "^(main|manual)[.]" LINKS warlife_options warlife_viewer warlife_cluster)

warlife_program(warlife main.cpp)
target_link_libraries(warlife PRIVATE warlife_cli CLI11::CLI11)

if(WIN32)
  # Whether Windows opens a console is fixed in a program's header, so the one to double-click is linked apart.
  warlife_program(warlife-viewer main.cpp)
  target_link_libraries(warlife-viewer PRIVATE warlife_cli CLI11::CLI11)
  set_target_properties(warlife-viewer PROPERTIES WIN32_EXECUTABLE ON)
else()
  warlife_program(warlife_manual manual.cpp)
  target_link_libraries(warlife_manual PRIVATE warlife_cli)
endif()
