target_sources(quadproof_harness PRIVATE
    file_comparison.c
    file_pairs.c
    repetition.c
    suite.c
    worker.c
    worker_pool.c)
