// Reduces the scene that a crashed worker left. The process that held the test case is gone, so
// this shrinker edits the file of conform/scene_writer.h and runs `quadproof render` on each
// candidate.
#ifndef QH_CONFORM_CRASH_SHRINKER_H
#define QH_CONFORM_CRASH_SHRINKER_H

/// Removes items and frames from the scene at `path` while `renderer` still crashes on it. Each
/// candidate decrements `*trial_budget`. After any error, the file still holds a complete scene.
void qh_shrink_crash_scene(const char *path, const char *renderer, int *trial_budget);

#endif
