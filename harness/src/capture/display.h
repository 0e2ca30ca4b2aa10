// The X display on which a captured program opens its window.
#ifndef QH_CAPTURE_DISPLAY_H
#define QH_CAPTURE_DISPLAY_H

#include "support/error.h"

/// Returns whether DISPLAY names a server that accepts a connection.
bool qh_has_display(void);

/// Starts Xvfb as a child process on a free display number, waits until it is ready, and points the
/// environment at it. The caller ends it with qh_kill_descendants(), also after a failure.
bool qh_start_virtual_display(qh_error *error);

#endif
