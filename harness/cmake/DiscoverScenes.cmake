# Run by CTest, with the variables that quadproof_add_golden_tests() sets.
set(dir "${subject}")

function(quadproof_add_scene_test name scene test_labels)
    add_test("${suite}.${name}" "${program}" test "${dir}/${scene}" --suite "${dir}" --out "${out}"
        --ctest ${options} ${ARGN})
    set_tests_properties("${suite}.${name}" PROPERTIES
        LABELS "${test_labels}" FIXTURES_REQUIRED "quadproof ${suite}")
    if(options MATCHES "(^|;)--renderer")
        set_tests_properties("${suite}.${name}" PROPERTIES
            SKIP_REGULAR_EXPRESSION "(^|\n)quadproof: no scene can be drawn with these options\n")
    endif()
endfunction()

function(quadproof_add_variants name scene)
    # An adapter has neither pipelines nor a choice of targets.
    if(options MATCHES "(^|;)--renderer")
        foreach(backend IN LISTS backends)
            quadproof_add_scene_test("${name}.${backend}" "${scene}" variant --no-law --backend ${backend})
        endforeach()
        return()
    endif()
    # A scene with cubes is always drawn with a depth buffer.
    file(STRINGS "${dir}/${scene}" cubes REGEX "cube\"?:" LIMIT_COUNT 1)
    set(targets rgba-depth)
    if(cubes STREQUAL "")
        list(APPEND targets bgra)
    endif()
    # The scene's main test runs the atlas invariance check on both pipelines.
    foreach(backend IN LISTS backends)
        foreach(pipeline gpu software)
            foreach(target IN LISTS targets)
                quadproof_add_scene_test("${name}.${backend}.${pipeline}.${target}" "${scene}" variant
                    --no-law --backend ${backend} --pipeline ${pipeline} --target ${target})
            endforeach()
        endforeach()
    endforeach()
endfunction()

string(REGEX REPLACE "([[*?])" "[\\1]" pattern "${dir}")
file(GLOB_RECURSE scenes RELATIVE "${dir}" "${pattern}/*.[yY][aA][mM][lL]" "${pattern}/*.[yY][mM][lL]")

# A CMake list cannot hold a name with ; [ or ]. With such a name, or no scenes, one test runs the
# whole directory: no scene goes unchecked, and an empty directory fails and says why.
string(REGEX REPLACE "\\.[yY][aA]?[mM][lL];" "/" names "${scenes}")
if(NOT scenes MATCHES "[][]" AND NOT names MATCHES ";")
    list(FILTER scenes EXCLUDE REGEX "(^|/)\\.")
else()
    set(scenes "")
endif()
if(scenes STREQUAL "")
    add_test("${suite}" "${program}" test "${dir}" --out "${out}" ${options})
    set_tests_properties("${suite}" PROPERTIES LABELS "golden;${labels}")
    return()
endif()

quadproof_add_merge_fixture(--suite "${dir}")
foreach(scene IN LISTS scenes)
    string(REGEX REPLACE "\\.[^.]*$" "" name "${scene}")
    get_filename_component(topic "${scene}" DIRECTORY)
    set(test_labels golden ${labels} ${topic})
    quadproof_add_scene_test("${name}" "${scene}" "${test_labels}")
    if(backends)
        quadproof_add_variants("${name}" "${scene}")
    endif()
endforeach()
