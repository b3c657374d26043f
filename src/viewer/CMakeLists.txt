if(NOT WARLIFE_VIEWER)
  warlife_library(viewer SOURCES viewer_none.cpp LINKS warlife_viewer_model)
  return()
endif()

find_package(glfw3 3.3 REQUIRED)

# ImGui has no build of its own, and each distribution packages it differently. Debian's static library needs stb's.
find_library(IMGUI_LIBRARY imgui REQUIRED)
find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(IMGUI_BACKENDS_DIR imgui_impl_glfw.h HINTS ${IMGUI_INCLUDE_DIR} PATH_SUFFIXES backends REQUIRED)
pkg_check_modules(stb QUIET stb)

warlife_library(viewer EXCLUDE "^model/|_none" LINKS warlife_viewer_model)
target_include_directories(warlife_viewer SYSTEM PRIVATE ${IMGUI_INCLUDE_DIR} ${IMGUI_BACKENDS_DIR})
target_link_libraries(warlife_viewer PRIVATE ${IMGUI_LIBRARY} ${stb_LINK_LIBRARIES} PkgConfig::fonts glfw
                                             ${CMAKE_DL_LIBS} $<$<PLATFORM_ID:Windows>:imm32>)

# It names the GL functions itself, so it must not follow a file that has included GL.
set_source_files_properties(window/graphics.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
