# These tests of the library are in the harness because they need a GL context.
add_library(renderer_gl_fixture STATIC gl_fixture.c host_states.c proxy_fixture.c)
quadproof_target_defaults(renderer_gl_fixture)
target_link_libraries(renderer_gl_fixture PUBLIC harness_fixture)

quadproof_add_unit_tests(renderer LIBRARIES renderer_gl_fixture
    NAMES atlas_faults composition cpu_composition large_layout depth_range gl_faults host_state
          random_operations repeated_list scalable translucency)
quadproof_add_unit_tests(renderer LIBRARIES renderer_gl_fixture quadproof_fixture Threads::Threads
    NAMES lifetime)

quadproof_add_unit_tests(renderer LIBRARIES renderer_gl_fixture NAMES proxy)
pkg_check_modules(QP_TEST_EGL QUIET egl)
if(QP_TEST_EGL_FOUND)
    quadproof_add_unit_tests(renderer LIBRARIES renderer_gl_fixture NAMES proxy_surface)
endif()
target_compile_definitions(renderer_cpu_composition_test
    PRIVATE GOLDEN_DIRECTORY="${PROJECT_SOURCE_DIR}/golden")
