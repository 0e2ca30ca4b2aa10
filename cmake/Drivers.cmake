# No GL library is linked, so the build needs only their headers.
include(CheckIncludeFile)

check_include_file(GL/glcorearb.h QUADPROOF_HAS_GL)
if(NOT QUADPROOF_HAS_GL)
    unset(QUADPROOF_HAS_GL CACHE)
    message(FATAL_ERROR "quadproof needs GL/glcorearb.h: install libgl-dev")
endif()

# The offscreen backends that the harness is built with.
set(QUADPROOF_BACKENDS "")
if(QUADPROOF_HARNESS)
    check_include_file(GL/osmesa.h QUADPROOF_HAS_OSMESA)
    check_include_file(EGL/egl.h QUADPROOF_HAS_EGL)
    if(QUADPROOF_HAS_OSMESA)
        list(APPEND QUADPROOF_BACKENDS osmesa)
    endif()
    if(QUADPROOF_HAS_EGL)
        list(APPEND QUADPROOF_BACKENDS egl)
    endif()
    if(NOT QUADPROOF_BACKENDS)
        message(WARNING "quadproof cannot draw with GL, so golden tests will fail: install "
            "libosmesa6-dev or libegl-dev, and configure a new build directory")
    endif()
endif()
