# Packs the game for Windows as a zip of one folder, which runs wherever it is unpacked.
install(TARGETS headroom DESTINATION . COMPONENT game)
install(PROGRAMS ${PROJECT_BINARY_DIR}/headroom.exe DESTINATION . COMPONENT game)
install(DIRECTORY ${WINDOWS_PREFIX}/bin/ DESTINATION . COMPONENT game
        FILES_MATCHING PATTERN *.dll PATTERN *cmocka* EXCLUDE)
install(DIRECTORY assets/paths assets/textures DESTINATION assets COMPONENT game)
file(REAL_PATH ${HEADROOM_BAKED} baked_folder)
install(DIRECTORY ${baked_folder}/ DESTINATION baked COMPONENT game)
install(FILES README.md CHANGELOG.md DESTINATION . COMPONENT game)
install(DIRECTORY docs DESTINATION . COMPONENT game)

# Debian's notices name the full texts of common licences, which Windows lacks.
hr_add_notice(zlib libz-mingw-w64)
hr_add_notice(MinGW-w64 mingw-w64-common)
hr_add_notice(libgcc gcc-mingw-w64-base)
install(FILES ${HEADROOM_NOTICES} DESTINATION notices RENAME headroom.txt COMPONENT game)
install(DIRECTORY ${WINDOWS_PREFIX}/notices/ /usr/share/common-licenses DESTINATION notices
        COMPONENT game PATTERN cmocka.txt EXCLUDE REGEX "/(GFDL|GPL|LGPL)$" EXCLUDE) # those three are links

# The LGPL asks that these two come with their source. As DLLs they can be replaced, which it asks too.
file(GLOB sources ${WINDOWS_PREFIX}/work/libcsv/*.tar.* ${WINDOWS_PREFIX}/work/libexif/*.tar.*)
install(FILES ${sources} DESTINATION notices/source COMPONENT game)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME headroom-${PROJECT_VERSION}-windows)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} game /)
include(CPack)
