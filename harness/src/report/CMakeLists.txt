target_sources(quadproof_harness PRIVATE
    accept_command.c
    ctest.c
    diff_json.c
    html.c
    junit.c
    markdown.c
    recorder.c
    report_files.c
    snapshot_schedule.c
    terminal.c
    xml.c)
