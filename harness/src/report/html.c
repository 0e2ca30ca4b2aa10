// The markup, style sheet and scripts in page/ are static. The run is embedded as data: one JSON
// block for the run, one for each entry of the list, and one data URL for each image, which the
// script decodes only when the image is displayed.
#include "report/html.h"

#include "report/accept_command.h"
#include "results/accept.h"
#include "results/content_hash.h"
#include "results/output_directory.h"
#include "support/files.h"
#include "support/geometry.h"
#include "support/html.h"
#include "support/json.h"

#include <string.h>

static const unsigned char REPORT_CSS[] = {
#embed "page/report.css" suffix(, 0)
};
static const unsigned char REPORT_HTML[] = {
#embed "page/report.html" suffix(, 0)
};
static const unsigned char REPORT_JS[] = {
#embed "page/dom.js" suffix(, )
#embed "page/viewer.js" suffix(, )
#embed "page/entries.js" suffix(, )
#embed "page/triage.js" suffix(, )
#embed "page/list.js" suffix(, )
#embed "page/report.js" suffix(, 0)
};

static constexpr size_t MAX_IMAGE_BYTES = 64 << 20;

// Once the images of passing tests reach this total size, further ones are omitted, so that a
// browser can still load the page.
static constexpr size_t MAX_GALLERY_BYTES = 64 << 20;

typedef struct page_writer {
    FILE *stream;
    const qh_run *run;
    const char *output_directory;
    json_int_t image_count;
    size_t gallery_bytes;
    bool has_run_error;
} page_writer;

static json_t *create_string_or_null(const char *text)
{
    return text ? qh_json_create_string(text) : json_null();
}

// Converts `text`, which may be NULL, and frees it.
static json_t *convert_owned_string(char *text)
{
    json_t *value = create_string_or_null(text);
    free(text);
    return value;
}

static const char *get_string_member(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

// The page shows one diagnosis, that of the first failed comparison, which the diff image belongs
// to. Returns the object that holds it, or NULL.
static const json_t *find_diagnosis(const qh_result *result)
{
    for (size_t i = 0; i < result->failures.count; i++)
        if (get_string_member(result->failures.items[i].details, "diagnosis"))
            return result->failures.items[i].details;
    return get_string_member(result->metrics, "diagnosis") ? result->metrics : nullptr;
}

// The results of release 0.1 have no cause for a region, and file pairs have no attribution.
static json_t *create_region_note(const json_t *region)
{
    const char *cause = get_string_member(region, "cause"),
               *attribution = get_string_member(region, "under");
    return cause && attribution
               ? convert_owned_string(qh_format_string("%s, %s", cause, attribution))
               : create_string_or_null(cause ? cause : attribution);
}

static json_t *serialize_regions(const json_t *diagnosis)
{
    const json_t *regions = json_object_get(diagnosis, "regions");
    json_t *array = json_array();
    for (size_t i = 0; i < json_array_size(regions); i++) {
        json_t *region = json_array_get(regions, i);
        qh_rect bounds;
        if (json_unpack(region, "{si si si si}", "x", &bounds.x, "y", &bounds.y, "width",
                        &bounds.width, "height", &bounds.height) != 0)
            continue;
        json_t *note = create_region_note(region);
        json_array_append_new(array,
                              json_pack("{si si si si so}", "x", bounds.x, "y", bounds.y, "width",
                                        bounds.width, "height", bounds.height, "note", note));
    }
    return array;
}

static void append_strings(json_t *messages, const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_is_string(json_array_get(array, i)))
            json_array_append(messages, json_array_get(array, i));
}

static json_t *serialize_messages(const qh_result *result)
{
    json_t *messages = json_array();
    if (result->reason)
        json_array_append_new(messages, qh_json_create_string(result->reason));
    for (size_t i = 0; i < result->failures.count; i++) {
        const qh_failure *failure = &result->failures.items[i];
        // A file pair has only one check, so its messages do not name the check.
        char *message =
            result->is_file_pair
                ? qh_format_string("%s", failure->message)
                : qh_format_string("%s: %s", qh_check_get_name(failure->check), failure->message);
        json_array_append_new(messages, convert_owned_string(message));
        // The notes of a diagnosed failure repeat the diagnosis and the regions, which the page
        // shows in elements of their own.
        if (get_string_member(failure->details, "diagnosis")) {
            append_strings(messages, json_object_get(failure->details, "diagnosis_details"));
            append_strings(messages, json_object_get(failure->details, "provenance"));
        } else {
            for (size_t j = 0; j < failure->notes.count; j++)
                json_array_append_new(messages, qh_json_create_string(failure->notes.items[j]));
        }
    }
    char *skipped_text = qh_result_format_skipped_checks(result);
    for (char *rest = skipped_text; *rest;)
        json_array_append_new(messages, qh_json_create_string(strsep(&rest, "\n")));
    free(skipped_text);
    return messages;
}

// Returns the path of the image to show as `artifact`, or NULL. A passing test has no artifacts, so
// its golden is shown as the expected image.
static char *format_image_path(const page_writer *writer, const qh_result *result,
                               qh_artifact artifact)
{
    if (artifact == QH_ARTIFACT_EXPECTED && result->status == QH_STATUS_PASS && result->has_golden)
        return qh_format_golden_path(writer->run->suite_directory, result,
                                     result->has_renderer_golden);
    return qh_format_readable_artifact_path(writer->output_directory, result, artifact);
}

// Writes the images of `result`, and appends a reference to each to `images`. Read errors are
// appended to `messages`. Returns the total size of the image files in bytes.
static size_t write_images(page_writer *writer, const qh_result *result, json_t *images,
                           json_t *messages)
{
    size_t total_bytes = 0;
    for (qh_artifact artifact = 0; artifact < QH_ARTIFACT_SCENE; artifact++) {
        char *path = format_image_path(writer, result, artifact);
        if (!path)
            continue;
        qh_bytes png;
        qh_error error;
        if (qh_read_file(path, MAX_IMAGE_BYTES, &png, &error)) {
            qh_html_write_png(writer->stream, png.data, png.count);
            json_array_append_new(images,
                                  json_pack("{ss sI}", "label", qh_artifact_get_name(artifact),
                                            "png", writer->image_count++));
            total_bytes += png.count;
            free(png.data);
        } else {
            json_array_append_new(messages, qh_json_create_string(error.message));
        }
        free(path);
    }
    return total_bytes;
}

static bool has_golden_changed(const page_writer *writer, const qh_result *result)
{
    if (!result->golden_hash)
        return false;
    char *path = format_image_path(writer, result, QH_ARTIFACT_EXPECTED);
    char *hash = qh_hash_binary_file(path ? path : "");
    const bool changed = strcmp(hash, result->golden_hash) != 0;
    free(hash);
    free(path);
    return changed;
}

// Returns why the gallery does not show the image of a passing test, or NULL.
static const char *find_omission_reason(const page_writer *writer, const qh_result *result)
{
    // A run in progress rewrites the page many times.
    if (writer->has_run_error)
        return "the image is omitted because the run is incomplete";
    if (writer->gallery_bytes >= MAX_GALLERY_BYTES)
        return "the image is omitted to limit the size of the report";
    return has_golden_changed(writer, result)
               ? "the image is omitted because the suite no longer has the golden that passed"
               : nullptr;
}

// Adds what the page needs to group a failure, to remember its mark and to accept its image.
static void add_triage_members(const page_writer *writer, const qh_result *result, json_t *entry)
{
    json_object_set_new(entry, "name", qh_json_create_string(result->name));
    json_object_set(entry, "shift", json_object_get(find_diagnosis(result), "shift"));
    if (result->failures.count)
        json_object_set_new(entry, "check",
                            json_string(qh_check_get_name(result->failures.items[0].check)));
    char *path = format_image_path(writer, result, QH_ARTIFACT_ACTUAL);
    if (path)
        json_object_set_new(entry, "imageHash", convert_owned_string(qh_hash_binary_file(path)));
    free(path);
    if (qh_result_is_acceptable(result))
        json_object_set_new(entry, "acceptArgument",
                            convert_owned_string(qh_quote_for_shell(result->name)));
}

// If `status_label` is not NULL, the page shows it instead of the name of the entry's category.
static void write_entry(page_writer *writer, const qh_result *result, const char *status_label)
{
    json_t *images = json_array(), *messages = serialize_messages(result);
    const bool passed = result->status == QH_STATUS_PASS;
    const char *omission_reason = passed ? find_omission_reason(writer, result) : nullptr;
    if (omission_reason)
        json_array_append_new(messages, json_string(omission_reason));
    else if (passed)
        writer->gallery_bytes += write_images(writer, result, images, messages);
    else
        write_images(writer, result, images, messages);

    const qh_status category =
        result->status == QH_STATUS_EXPECTED_FAILURE ? QH_STATUS_SKIP : result->status;
    const json_t *diagnosis = find_diagnosis(result);
    json_t *entry = json_object();
    json_object_set_new(entry, "title", convert_owned_string(qh_result_format_title(result)));
    json_object_set_new(entry, "category", json_string(qh_status_get_name(category)));
    json_object_set_new(entry, "status", create_string_or_null(status_label));
    json_object_set_new(entry, "messages", messages);
    json_object_set_new(entry, "cause",
                        create_string_or_null(get_string_member(diagnosis, "cause")));
    json_object_set_new(entry, "diagnosis",
                        create_string_or_null(get_string_member(diagnosis, "diagnosis")));
    json_object_set_new(entry, "regions", serialize_regions(diagnosis));
    json_object_set_new(entry, "images", images);
    if (category != QH_STATUS_PASS)
        add_triage_members(writer, result, entry);
    qh_html_write_json(writer->stream, "class=\"entry\"", entry, 0);
}

static const char *get_status_label(const qh_result *result)
{
    if (result->status == QH_STATUS_EXPECTED_FAILURE)
        return "expected failure";
    if (result->status == QH_STATUS_PASS && result->skipped_checks.count)
        return "pass, with a skipped check";
    return qh_result_has_failure(result, QH_CHECK_UNEXPECTED_PASS) ? "unexpected pass" : nullptr;
}

static void write_orphan_entry(page_writer *writer, char *relative_path)
{
    char *path = qh_path_join(writer->run->suite_directory, relative_path);
    const qh_result result = {.name = relative_path,
                              .status = QH_STATUS_SKIP,
                              .has_artifact[QH_ARTIFACT_EXPECTED] = true,
                              .external_paths[QH_ARTIFACT_EXPECTED] = path};
    write_entry(writer, &result, "orphaned golden");
    free(path);
}

static void write_entries(page_writer *writer)
{
    const qh_run *run = writer->run;
    for (size_t i = 0; i < run->results.count; i++) {
        const qh_result *result = &run->results.items[i];
        // The gallery shows a golden once, even if it passed with several sets of options.
        if (result->status != QH_STATUS_PASS || result->repeat_index == 0)
            write_entry(writer, result, get_status_label(result));
    }
    for (size_t i = 0; i < run->orphans.count; i++)
        write_orphan_entry(writer, run->orphans.items[i]);
    for (size_t i = 0; i < run->faults.count; i++) {
        const qh_result result = {.name = run->faults.items[i], .status = QH_STATUS_FAIL};
        if (qh_run_missed_fault(run, result.name))
            write_entry(writer, &result, "fault not caught");
    }
}

static json_t *serialize_environment(json_t *environment)
{
    json_t *lines = json_array();
    for (void *member = json_object_iter(environment); member;
         member = json_object_iter_next(environment, member)) {
        const char *key = json_object_iter_key(member);
        const char *value = json_string_value(json_object_iter_value(member));
        if (value)
            json_array_append_new(lines,
                                  convert_owned_string(qh_format_string("%s: %s", key, value)));
    }
    return lines;
}

static void write_page(page_writer *writer)
{
    const qh_run *run = writer->run;
    qh_html_write_markup(writer->stream, (const char *)REPORT_HTML, (const char *)REPORT_CSS);
    char *accept_command = qh_format_accept_command(run, writer->output_directory);
    qh_html_write_json(writer->stream, "class=\"run\"",
                       json_pack("{so so so sI}", "title",
                                 qh_json_create_string(qh_run_get_title(run)), "facts",
                                 serialize_environment(run->environment), "acceptCommand",
                                 convert_owned_string(accept_command), "skippedCheckCount",
                                 (json_int_t)qh_run_count_skipped_checks(run)),
                       0);
    write_entries(writer);
    fprintf(writer->stream, "<script type=\"module\">\n%s</script>\n", REPORT_JS);
}

bool qh_write_html_report(const qh_run *run, const char *output_directory, qh_error *error)
{
    char *path = qh_path_join(output_directory, QH_REPORT_FILE);
    qh_atomic_file file;
    const bool opened = qh_atomic_file_open(&file, path, error);
    free(path);
    if (!opened)
        return false;
    write_page(&(page_writer){file.stream, run, .output_directory = output_directory,
                              .has_run_error = qh_run_find_run_error(run) != nullptr});
    return qh_atomic_file_commit(&file, error);
}
