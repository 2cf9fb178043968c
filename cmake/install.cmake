# Installs the executables and desktop integration files, and configures the Debian package. Graphs, lessons
# and translations are embedded as Qt resources.

include(GNUInstallDirs)
set(packaging ${PROJECT_SOURCE_DIR}/app/packaging)
install(TARGETS raygrove)
install(FILES ${packaging}/raygrove.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${packaging}/raygrove.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${packaging}/raygrove.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${packaging}/raygrove.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/raygrove)

# Debian's C++ runtime is older than the compiler's, so the package bundles libstdc++ and libgcc_s.
if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_target_properties(raygrove PROPERTIES INSTALL_RPATH $ORIGIN/../lib/raygrove)
  foreach(name libstdc++.so.6 libgcc_s.so.1)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE library
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    file(REAL_PATH ${library} library)
    install(FILES ${library} DESTINATION lib/raygrove RENAME ${name})
  endforeach()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME raygrove)
set(CPACK_PACKAGE_CONTACT "The Raygrove project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Visualize and debug BVHs and KD-trees")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Builds, visualizes, profiles and validates ray-tracing acceleration structures.")
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Runtime dependencies that Qt loads dynamically and dpkg-shlibdeps cannot detect.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, fonts-lmodern")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-noto-cjk, qt6-image-formats-plugins, qt6-translations-l10n, qt6-wayland, libgl1-mesa-dri")
include(CPack)
