include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The layers up to src/io as one shared library, so that its users need none of our dependencies' headers.
set(layers warlife_core warlife_circuit warlife_engine ${engine_libraries} warlife_world warlife_io)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_library(warlife_shared SHARED ${layers})
target_link_libraries(warlife_shared PRIVATE warlife_io)
target_compile_features(warlife_shared INTERFACE cxx_std_20)
target_include_directories(warlife_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set(exports ${PROJECT_SOURCE_DIR}/packaging/exports.map)
target_link_options(warlife_shared PRIVATE $<$<NOT:$<PLATFORM_ID:Darwin>>:LINKER:--version-script=${exports}>)
# The promise is that programs still compile, not that they still link, so each minor version has its own soname.
set_target_properties(warlife_shared PROPERTIES
  OUTPUT_NAME warlife EXPORT_NAME warlife LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
add_library(warlife::warlife ALIAS warlife_shared)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/warlife)
install(TARGETS warlife)
install(TARGETS warlife_shared EXPORT warlife INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT warlife NAMESPACE warlife:: FILE warlife-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(warlife-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/warlife-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY include/warlife TYPE INCLUDE)

set(manual ${PROJECT_BINARY_DIR}/manual)
add_custom_command(
  OUTPUT ${manual}/warlife.6 ${manual}/warlife.bash ${manual}/_warlife ${manual}/warlife.fish
  COMMAND ${CMAKE_COMMAND} -E make_directory ${manual}
  COMMAND warlife_manual ${manual}
  DEPENDS warlife_manual
  COMMENT "Writing the man page and the completions"
  VERBATIM)
add_custom_target(manual ALL DEPENDS ${manual}/warlife.6)

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES ${manual}/warlife.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES ${manual}/warlife.bash DESTINATION ${data}/bash-completion/completions RENAME warlife)
install(FILES ${manual}/_warlife DESTINATION ${data}/zsh/vendor-completions)
install(FILES ${manual}/warlife.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES packaging/warlife.desktop DESTINATION ${data}/applications)
install(FILES packaging/warlife.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(DIRECTORY ${WARLIFE_PLAYER}/ DESTINATION ${data}/warlife/web OPTIONAL)
install(FILES README.md CHANGELOG.md DEVELOPERS.md LICENSE TYPE DOC)
install(DIRECTORY docs scenarios TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The warlife authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Simulates wars between Life-like rules on huge grids, with a viewer,\ntournaments of rules, and a two-player game.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# GL is opened at run time, where shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, openmpi-bin, python3-numpy")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/triggers)
include(CPack)
