#include "capture/capture.h"

#include "capture/supervisor.h"
#include "check/provenance.h"
#include "results/orphans.h"
#include "support/files.h"
#include "support/json.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

static bool open_preload_library(qh_supervisor_desc *desc, qh_error *error)
{
    char *path = qh_get_libexec_path("capture-preload.so");
    desc->preload_file = open(path, O_RDONLY | O_CLOEXEC);
    const bool ok =
        desc->preload_file >= 0 || qh_fail(error, "%s: cannot read: %s", path, strerror(errno));
    free(path);
    return ok;
}

static bool create_shared_frame(qh_supervisor_desc *desc, int frame_number, qh_error *error)
{
    const int file = desc->frame_file = memfd_create("frame", MFD_CLOEXEC);
    void *mapping =
        file >= 0 && ftruncate(file, sizeof *desc->frame) == 0
            ? mmap(nullptr, sizeof *desc->frame, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
            : MAP_FAILED;
    if (mapping == MAP_FAILED)
        return qh_fail(error, "cannot create shared memory: %s", strerror(errno));
    desc->frame = mapping;
    desc->frame->requested_frame = frame_number;
    return true;
}

static bool read_image(const qh_supervisor_desc *desc, qh_image *image, qh_error *error)
{
    const qh_shared_frame *frame = desc->frame;
    if (frame->error_message[0])
        return qh_fail(error, "%s: cannot read frame %d: %s", desc->argv[0], frame->requested_frame,
                       frame->error_message);
    if (!qh_image_create(image, frame->width, frame->height, QH_ALPHA_STRAIGHT, error))
        return false;
    const size_t row_size = (size_t)image->width * sizeof *image->pixels;
    for (int y = 0; y < image->height; y++) {
        qp_color *row = qh_image_get_row(image, image->height - 1 - y);
        const off_t offset = (off_t)(sizeof *frame + (size_t)y * row_size);
        if (pread(desc->frame_file, row, row_size, offset) != (ssize_t)row_size)
            return qh_fail(error, "%s: the captured frame is incomplete", desc->argv[0]);
        // A window shows its colors whatever alpha the program has left in the framebuffer.
        for (int x = 0; x < image->width; x++)
            row[x].a = 255;
    }
    return true;
}

static void describe_driver(const qh_shared_frame *frame, qh_capture *capture)
{
    const qh_offscreen_info driver = {
        .backend = QH_GL_BACKEND_EGL, .renderer = frame->renderer, .version = frame->version};
    qh_provenance_add_driver(&capture->provenance, &driver);
    capture->renderer_tag = qh_get_renderer_tag(frame->renderer);
    capture->environment = qh_driver_to_json(&driver);
    // GLX is not among the offscreen backends.
    json_object_set_new(capture->environment, "backend",
                        qh_json_create_string(frame->window_system));
}

qh_capture qh_capture_frame(const qh_capture_desc *desc)
{
    qh_supervisor_desc supervisor = {
        .argv = desc->argv, .timeout_s = desc->timeout_s, .preload_file = -1, .frame_file = -1};
    qh_capture capture = {};
    qh_error error;
    char *output = nullptr;
    if (open_preload_library(&supervisor, &error) &&
        create_shared_frame(&supervisor, desc->frame_number, &error) &&
        qh_supervise_program(&supervisor, &output, &error) &&
        read_image(&supervisor, &capture.image, &error)) {
        describe_driver(supervisor.frame, &capture);
        qh_mark_as_capture(&capture.provenance);
    } else {
        qh_image_free(&capture.image);
        capture.error_message = output && output[0]
                                    ? qh_format_string("%s; its output:\n%s", error.message, output)
                                    : qh_format_string("%s", error.message);
    }
    free(output);
    if (supervisor.frame)
        munmap(supervisor.frame, sizeof *supervisor.frame);
    if (supervisor.frame_file >= 0)
        close(supervisor.frame_file);
    if (supervisor.preload_file >= 0)
        close(supervisor.preload_file);
    return capture;
}

void qh_capture_free(qh_capture *capture)
{
    free(capture->error_message);
    qh_image_free(&capture->image);
    qh_metadata_free(&capture->provenance);
    free(capture->renderer_tag);
    json_decref(capture->environment);
}
