target_sources(quadproof_test PRIVATE
    check.c crash_handler.c
    framebuffer.c
    inputs.c
    main.c
    producer.c
    session.c
    shared_output.c)
