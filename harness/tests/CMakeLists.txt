foreach(directory fixture support adapters scene compare reference results check test_api renderer bake cli
        adapter_scenes conform browser capture)
    add_subdirectory(${directory})
endforeach()

set(golden ${PROJECT_SOURCE_DIR}/golden)
quadproof_add_golden_tests(${golden} BACKENDS ${QUADPROOF_BACKENDS})
add_test(NAME suite.faults COMMAND quadproof_cli test ${golden} --no-law --faults --out faults-out)
set_tests_properties(suite.faults PROPERTIES LABELS golden)
