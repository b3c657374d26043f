find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

# The whole package is put together in the build folder, so that PYTHONPATH=build/python finds it.
set(package ${CMAKE_CURRENT_BINARY_DIR}/warlife)
file(MAKE_DIRECTORY ${package})
file(GLOB native CONFIGURE_DEPENDS native/*.cpp)
pybind11_add_module(warlife_python NO_EXTRAS ${native})
set_target_properties(warlife_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})
target_include_directories(warlife_python PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(warlife_python PRIVATE warlife_options warlife_duel)
target_link_options(warlife_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
warlife_warnings(warlife_python)

file(GLOB sources CONFIGURE_DEPENDS warlife/*.py warlife/*.pyi warlife/py.typed)
foreach(source IN LISTS sources)
  configure_file(${source} ${package} COPYONLY)
endforeach()

file(CREATE_LINK ${WARLIFE_PLAYER} ${package}/web SYMBOLIC)

if(SKBUILD)
  set(destination warlife)
  install(DIRECTORY ${WARLIFE_PLAYER}/ DESTINATION warlife/web COMPONENT python OPTIONAL)
else()
  set(destination lib/python3/dist-packages/warlife)
endif()
install(TARGETS warlife_python DESTINATION ${destination} COMPONENT python)
install(FILES ${sources} DESTINATION ${destination} COMPONENT python)

if(WARLIFE_TESTS AND NOT WARLIFE_SANITIZE)
  add_test(NAME Python COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set_tests_properties(Python PROPERTIES ENVIRONMENT
                                         "WARLIFE_NOISE=1;PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};WARLIFE=$<TARGET_FILE:warlife>;WARLIFE_FAKE_GPU=$<TARGET_FILE_DIR:warlife_fake_gpu>")
endif()
