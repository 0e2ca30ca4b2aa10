// Starts and ends the supervisor's children. Unlike a qh_subprocess, each leads a process group and
// dies with its parent.
#ifndef QH_CAPTURE_CHILD_PROCESS_H
#define QH_CAPTURE_CHILD_PROCESS_H

#include <sys/types.h>

/// Starts `argv` with no input, and with both output streams on `output_file`. Returns the process
/// ID, or -1 with the cause in errno.
pid_t qh_start_child_process(char *const *argv, int output_file);

/// Kills and reaps every descendant of the calling process, which must be a child subreaper.
/// `group_leader` is a child whose whole process group is killed first, or -1.
void qh_kill_descendants(pid_t group_leader);

/// Returns a path through which other processes can open the calling process's descriptor `file`.
/// The path has no space or colon, and nothing remains of it afterwards. The caller frees it.
char *qh_format_descriptor_path(int file);

#endif
