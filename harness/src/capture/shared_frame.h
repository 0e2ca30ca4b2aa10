// The memory that `quadproof capture` shares with the preload library in the captured program.
#ifndef QH_CAPTURE_SHARED_FRAME_H
#define QH_CAPTURE_SHARED_FRAME_H

#include <signal.h>
#include <stdatomic.h>
#include <sys/types.h>

/// The environment variable that holds the path of the shared file. The file starts with a
/// qh_shared_frame, which the pixels follow as RGBA rows from bottom to top.
#define QH_SHARED_FRAME_VARIABLE "QUADPROOF_CAPTURE_FILE"

/// The signal that the library sends to `supervisor_pid` after each frame.
static constexpr int QH_FRAME_SIGNAL = SIGUSR1;

typedef struct qh_shared_frame {
    pid_t supervisor_pid;
    int requested_frame;    ///< The first frame is 1.
    atomic_int frame_count; ///< The number of frames that the program has finished.
    /// The library sets `is_complete` after it has written the pixels and the fields below.
    atomic_bool is_complete;
    int width, height;
    char window_system[8];
    char renderer[256], version[256];
    char error_message[256]; ///< The message is empty unless the frame could not be read.
} qh_shared_frame;

#endif
