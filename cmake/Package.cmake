# The Debian package. dpkg-shlibdeps finds the libraries that are linked; the rest is listed here.
set(depends "")
if(QP_STATIC)
    list(APPEND depends
        pkg-config libfreetype-dev libharfbuzz-dev libicu-dev libxxhash-dev libpng-dev libexpat1-dev libjansson-dev
        libpixman-1-dev)
endif()
if(osmesa IN_LIST QUADPROOF_BACKENDS)
    list(APPEND depends libosmesa6)
endif()
if(egl IN_LIST QUADPROOF_BACKENDS)
    list(APPEND depends libegl1 libegl-mesa0 libgl1-mesa-dri)
endif()
if(QUADPROOF_BENCH)
    list(APPEND depends fonts-dejavu-core)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji")
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The quadproof authors")
set(CPACK_PACKAGE_DESCRIPTION "\
A text library for OpenGL 3.3, a harness that checks rendered text against
golden images under CTest, and a benchmark of glyph atlas strategies.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
