quadproof_add_unit_tests(draw LIBRARIES quadproof_objects quadproof_fixture
    NAMES allocation_failure bounds canvas collision frame_cache lost_text numeric_range overlap
          placement run_bitmap sequence)
