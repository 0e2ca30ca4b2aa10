target_sources(quadproof_cli_common PRIVATE
    command.c
    comparison_options.c
    diff.c
    options.c)
target_sources(quadproof_cli PRIVATE launcher.c)
target_sources(quadproof_cli_full PRIVATE
    accept.c
    bake.c
    capture.c
    conform.c
    info.c
    layout.c
    main.c
    render.c
    report.c
    settings_options.c
    test.c)
