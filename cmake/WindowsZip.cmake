# The zip for Windows: the programs, which need nothing beside them, the docs, and the licences of all that is linked in.
install(TARGETS warlife warlife-viewer DESTINATION .)
install(FILES README.md CHANGELOG.md DEVELOPERS.md LICENSE DESTINATION .)
install(DIRECTORY docs scenarios ${WARLIFE_SYSROOT}/licences DESTINATION .)
install(DIRECTORY ${WARLIFE_PLAYER}/ DESTINATION web OPTIONAL)
install(FILES packaging/windows/start.txt DESTINATION . RENAME "Start here.txt")

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME warlife-${PROJECT_VERSION}-windows)
set(CPACK_STRIP_FILES ON)
include(CPack)
