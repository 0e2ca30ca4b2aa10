quadproof_add_unit_tests(base LIBRARIES quadproof_objects quadproof_fixture
    NAMES heap table)
