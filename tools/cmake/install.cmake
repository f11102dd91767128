# Installs the game, and packs it as a .deb:
#
#     cmake --install build --prefix ~/.local
#     cpack --config build/CPackConfig.cmake -B build
#
# The program finds its data from its own place, so an installed tree can be moved. Only the
# launcher names the place where it was installed.
set(data_folder ${CMAKE_INSTALL_DATADIR}/headroom)
set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/headroom)

install(TARGETS headroom COMPONENT game)
install(DIRECTORY assets/paths assets/textures DESTINATION ${data_folder}/assets COMPONENT game)
file(REAL_PATH ${HEADROOM_BAKED} baked_folder) # it may be a link to another build's
install(DIRECTORY ${baked_folder}/ DESTINATION ${data_folder}/baked COMPONENT game)
install(FILES assets/headroom.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications
        COMPONENT game)
install(CODE "set(PROGRAM [[${CMAKE_INSTALL_BINDIR}/headroom]])
              set(LAUNCHER [[${CMAKE_INSTALL_DATADIR}/applications/headroom.desktop]])"
        SCRIPT tools/cmake/install_launcher.cmake COMPONENT game)
install(FILES assets/headroom.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
        COMPONENT game)
install(FILES README.md CHANGELOG.md DESTINATION ${doc_folder} COMPONENT game OPTIONAL)
install(DIRECTORY docs DESTINATION ${doc_folder} COMPONENT game)
install(FILES ${HEADROOM_NOTICES} DESTINATION ${doc_folder} COMPONENT game)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME headroom)
set(CPACK_PACKAGE_CONTACT "The Headroom maintainers" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "${PROJECT_DESCRIPTION}")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Clockwork armies fight in an alpine valley, with no GPU. It includes a\nbenchmark, a comparison of upscale filters and a resolution controller.")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_SET_DESTDIR ON) # so that the launcher names /usr, and not where the package is put together
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_VERBATIM_VARIABLES ON)
# The package holds the game alone; the libraries are for `cmake --install`.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} game /)
include(CPack)
