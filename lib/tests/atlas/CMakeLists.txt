quadproof_add_unit_tests(atlas LIBRARIES quadproof_objects quadproof_fixture
    NAMES atlas eviction_policy miss_rate packer)
