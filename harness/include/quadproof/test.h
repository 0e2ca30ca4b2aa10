/// Golden-image tests for your own renderer, without a GPU or a display.
///
/// Each check prints its status and, on failure, a diagnosis. The output directory receives the
/// same images, results.json, junit.xml, report.html and summary.md as from `quadproof test`, and
/// `quadproof accept` reads it. Unlike libquadproof, this library prints, and it exits the program
/// if memory runs out.
///
/// Threads: use a qp_test only on the thread that opened it.
#ifndef QUADPROOF_TEST_H
#define QUADPROOF_TEST_H

#include <quadproof/context.h>

typedef struct qp_test qp_test;

/// A process must use only one kind of context.
typedef enum qp_test_context {
    QP_TEST_CONTEXT_AUTO,   ///< EGL, or OSMesa if EGL is unavailable.
    QP_TEST_CONTEXT_EGL,    ///< GL functions may also come from libGL or your own loader.
    QP_TEST_CONTEXT_OSMESA, ///< GL functions must come from qp_test_get_proc_address().
    QP_TEST_CONTEXT_NONE,   ///< No context, so only qp_test_check_pixels() can check.
} qp_test_context;

typedef struct qp_test_desc {
    const char *golden_dir; ///< NULL selects "golden". A missing directory is created.
    /// NULL selects "quadproof-out". Programs with the same `golden_dir` may share this directory,
    /// even concurrently: each replaces only the results of its own checks.
    const char *out_dir;
    qp_test_context context;
    bool compatibility; ///< Requests the compatibility profile instead of OpenGL 3.3 core.
    /// Declares that this program checks every golden. A golden that it does not check is reported
    /// as orphaned, and earlier results are discarded.
    bool whole_suite;
    /// A name of your own, such as "linux", or NULL. A check then uses NAME@VARIANT.png where that
    /// file exists, and otherwise NAME.png. `quadproof accept --variant VARIANT` creates the file.
    const char *variant;
} qp_test_desc;

/// Opens an offscreen context on Mesa's software driver, and makes it current. `desc` may be NULL.
/// Until qp_test_close(), the output directory holds an error, so that a crash leaves no pass.
/// Until then, crash signals that have no handler get one, which completes the reports first.
/// Several tests may be open at once: qp_test_begin() and qp_test_check() make the test's own
/// context current.
///
/// On failure, this function prints the error and returns NULL. Every other function accepts NULL,
/// and fails.
QP_API qp_test *qp_test_open(const qp_test_desc *desc);

/// Writes the reports, destroys the context, and returns the exit status for main(): 0 if every
/// check passed, 1 if a check failed, and 2 after any error or if nothing was checked.
QP_API int qp_test_close(qp_test *test);

typedef struct qp_test_case {
    /// A unique relative path, such as "menu/open", without control characters or any of `;[]\`.
    const char *name;
    /// Makes at least one check. It receives `name` and `user_data`.
    void (*run)(qp_test *test, const char *name, void *user_data);
    void *user_data;
} qp_test_case;

/// Implements main() for a program of named tests, and returns its exit status. It opens one
/// qp_test with `desc`, which may be NULL, runs the cases that the command line selects, in order,
/// and closes it. It may reorder `argv`.
///
///     PROGRAM [PATTERN ...] [--list] [--shard K/N] [--out DIR] [--suite DIR] [--variant NAME]
///
/// A PATTERN is a name, a directory of names or a shell glob. One that matches no case is an error.
/// If only some cases run, `desc->whole_suite` is ignored, and other results stay as they are.
/// In CMake, quadproof_add_program_tests() makes each case a CTest test.
QP_API int qp_test_main(int argc, char **argv, const qp_test_desc *desc, const qp_test_case *cases,
                        size_t case_count);

typedef void (*qp_test_proc)(void);
typedef qp_test_proc (*qp_test_loader)(const char *name);

/// Returns the context's GetProcAddress function, or NULL if there is no context.
QP_API qp_test_loader qp_test_get_proc_address(const qp_test *test);

/// Binds a framebuffer with RGBA8 color, 24-bit depth and 8-bit stencil, sets the viewport, and
/// clears it to `background`, depth 1 and stencil 0. For the clear, it disables the scissor test,
/// rasterizer discard and conditional rendering, and enables the write masks. The framebuffer is
/// not framebuffer 0.
///
/// If `background` is opaque, the framebuffer's alpha is ignored, as in a window. Otherwise the
/// renderer must write premultiplied colors.
QP_API bool qp_test_begin(qp_test *test, int width_px, int height_px, qp_color background);

/// A rectangle in pixels, with the origin at the top left of the image.
typedef struct qp_test_rect {
    int x, y, width, height;
} qp_test_rect;

typedef enum qp_test_allow {
    QP_TEST_ALLOW_DEFAULT,
    QP_TEST_ALLOW_ANTIALIASING, ///< The noise that another rasterizer causes along edges passes.
} qp_test_allow;

/// A zero-initialized expectation, or a NULL pointer, selects the default comparison. A tolerance
/// that no image could exceed is an error.
typedef struct qp_test_expectation {
    int delta;                   ///< If positive, the largest allowed difference in any channel.
    size_t outliers;             ///< The number of pixels that may exceed the tolerance.
    const qp_test_rect *ignored; ///< Rectangles that are not compared.
    size_t ignored_count;
    const char *why;            ///< The reason, which each of the fields above requires.
    const char *expect_failure; ///< Why the check is known to fail. If set, a pass is a failure.
    qp_test_allow allow;        ///< A value other than the default requires `why`.
} qp_test_expectation;

/// Compares what was drawn since qp_test_begin() with GOLDEN_DIR/NAME.png. `name` may contain
/// directories, and must be unique. A GL error fails the check, as does an image that is blank
/// while another framebuffer is bound, or that is not premultiplied.
///
/// Returns true for a pass or an expected failure.
QP_API bool qp_test_check(qp_test *test, const char *name, const qp_test_expectation *expectation);

/// Each format has 8 bits per channel, stored in the order of its name.
typedef enum qp_test_format {
    QP_TEST_FORMAT_RGBA,
    QP_TEST_FORMAT_BGRA,
    QP_TEST_FORMAT_RGB,
    QP_TEST_FORMAT_GRAY,
} qp_test_format;

typedef struct qp_test_pixels {
    const uint8_t *data;
    int width_px, height_px;
    size_t row_bytes; ///< 0 selects rows without padding.
    qp_test_format format;
    bool premultiplied;
    bool bottom_up; ///< The first row is the bottom row, as from glReadPixels().
} qp_test_pixels;

/// Checks an image in memory, with the same rules and return value as qp_test_check(). `pixels` is
/// read only during the call.
QP_API bool qp_test_check_pixels(qp_test *test, const char *name, const qp_test_pixels *pixels,
                                 const qp_test_expectation *expectation);

/// Checks that `actual` matches `expected`, such as the same frame from a cold and from a warm
/// atlas. No golden is read, and `quadproof accept` writes none. The rules, the reports and the
/// return value are those of qp_test_check(). Both images are read only during the call.
QP_API bool qp_test_compare_pixels(qp_test *test, const char *name, const qp_test_pixels *expected,
                                   const qp_test_pixels *actual,
                                   const qp_test_expectation *expectation);

/// These add provenance to the images of later checks, so that a failure can report what has
/// changed since the golden was accepted. qp_test_note() records a key and a value, such as a
/// library and its version. `key` must be 1 to 79 ASCII characters with single spaces between
/// words, and a new value replaces the old one. qp_test_note_font() records the name and hash of a
/// font file.
QP_API bool qp_test_note(qp_test *test, const char *key, const char *value);
QP_API bool qp_test_note_font(qp_test *test, const char *path);

#endif
