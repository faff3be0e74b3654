# What `cmake --install` adds to the programs and their data, and the Debian package of it all.

install(FILES README.md CHANGELOG.md DESTINATION share/doc/arbiter)
install(DIRECTORY docs configs submissions DESTINATION share/doc/arbiter USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME arbiter)
set(CPACK_PACKAGE_CONTACT "The Arbiter maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only the languages that a class hands in are needed, and a missing one is named.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, g++, fp-compiler, default-jdk-headless, python3, python3-ipython")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "slurm-client, bash-completion")
include(CPack)
