target_sources(quadproof_harness PRIVATE
    accept.c
    content_hash.c
    coverage.c
    font_pages.c
    journal.c
    known_failure.c
    merge.c
    orphans.c
    output_directory.c
    prune.c
    result.c
    result_json.c
    scene_hash.c
    staleness.c
    suite_location.c)
