#include "conform/shrinker.h"

#include "support/clock.h"

static constexpr double BUDGET_MS = 1200;

// Characters are removed only from a case of at most this many items in its last frame.
static constexpr size_t MAX_ITEMS_FOR_TEXT_REMOVAL = 4;

typedef struct shrinker {
    qh_session *session;
    const qh_conformance_check *check;
    double max_cost_ms, deadline_s;
    qh_test_case *best;
    qh_measurement *measurement;
} shrinker;

// A list within a case, from which elements can be removed.
typedef struct list_path {
    enum { LIST_HISTORY, LIST_ITEMS, LIST_CHARACTERS } kind;
    size_t frame_index, item_index;
} list_path;

static bool has_budget(const shrinker *self)
{
    return self->session->cost_ms < self->max_cost_ms && qh_get_time_s() < self->deadline_s;
}

// Takes ownership of `candidate`, and makes it the best case if it fails too.
static bool try_candidate(shrinker *self, qh_test_case candidate)
{
    qh_measurement measurement = {};
    self->session->render_failed = false;
    self->check->measure(self->session, &candidate, &measurement);
    const bool fails = qh_measurement_has_failed(&measurement) && !self->session->render_failed;
    self->session->render_failed = false;
    qh_case_free(fails ? self->best : &candidate);
    qh_measurement_free(fails ? self->measurement : &measurement);
    if (fails) {
        *self->best = candidate;
        *self->measurement = measurement;
    }
    return fails;
}

// Returns the byte offset of the character at `index`, or the length of `utf8` if there is none.
static size_t find_character_offset(const char *utf8, size_t index)
{
    size_t offset = 0;
    for (; utf8[offset] && index > 0; index--)
        while ((utf8[++offset] & 0xc0) == 0x80)
            continue;
    return offset;
}

static size_t count_elements(const qh_test_case *test_case, list_path path)
{
    const qh_case_frame *frame = &test_case->frames.items[path.frame_index];
    if (path.kind != LIST_CHARACTERS)
        return path.kind == LIST_HISTORY ? test_case->frames.count - 1 : frame->items.count;
    size_t count = 0;
    for (const char *text = frame->items.items[path.item_index].utf8; *text; count++)
        text += find_character_offset(text, 1);
    return count;
}

static qh_test_case copy_without_elements(const qh_test_case *test_case, list_path path,
                                          size_t first, size_t count)
{
    qh_test_case copy = qh_case_copy_frames(test_case, 0, test_case->frames.count);
    qh_case_frame *frame = &copy.frames.items[path.frame_index];
    if (path.kind == LIST_HISTORY) {
        qh_case_remove_frames(&copy, first, count);
    } else if (path.kind == LIST_ITEMS) {
        qh_frame_remove_items(frame, first, count);
    } else {
        qp_adapter_item *item = &frame->items.items[path.item_index];
        const char *rest = item->utf8 + find_character_offset(item->utf8, first + count);
        qh_item_replace_text(item, qh_format_string("%.*s%s",
                                                    (int)find_character_offset(item->utf8, first),
                                                    item->utf8, rest));
    }
    return copy;
}

// Tries to remove ranges of halving length, from the end. Only the history may become empty. A list
// that resists the removal of eighths is mostly needed, so the search stops there.
static void shrink_list(shrinker *self, list_path path)
{
    const size_t min_count = path.kind == LIST_HISTORY ? 0 : 1;
    size_t count = count_elements(self->best, path);
    for (size_t length = count; length > 0 && 16 * length > count;
         length = length > 1 ? (length + 1) / 2 : 0)
        for (size_t end = count; end > 0 && has_budget(self);) {
            const size_t first = end > length ? end - length : 0;
            if (count - (end - first) >= min_count &&
                try_candidate(self, copy_without_elements(self->best, path, first, end - first)))
                count -= end - first;
            end = first;
        }
}

static void shrink_texts(shrinker *self, size_t frame_index)
{
    const size_t item_count = self->best->frames.items[frame_index].items.count;
    if (self->check->keeps_text || item_count > MAX_ITEMS_FOR_TEXT_REMOVAL)
        return;
    for (size_t i = 0; i < item_count; i++)
        shrink_list(self, (list_path){LIST_CHARACTERS, frame_index, i});
}

// Crops a case of one frame to the reach of its items.
static void crop_frame(shrinker *self)
{
    const qh_case_frame *frame = qh_case_get_last_frame(self->best);
    if (self->best->frames.count > 1 || qh_rect_get_area(self->best->occluder))
        return;
    qh_box bounds = QH_EMPTY_BOX;
    for (size_t i = 0; i < frame->items.count; i++) {
        const qp_adapter_item *item = &frame->items.items[i];
        const double margin = 1.5 * item->size_px;
        const double reach = margin + 1.2 * item->size_px * (double)strlen(item->utf8);
        const double other_reach = item->rotate_deg != 0 ? reach : margin;
        bounds = qh_box_include_point(bounds, item->x - other_reach, item->y - other_reach);
        bounds = qh_box_include_point(bounds, item->x + reach, item->y + other_reach);
    }
    const qh_rect crop = qh_get_image_region(&self->measurement->actual, bounds, 0);
    if (!crop.width || qh_rect_get_area(crop) == (size_t)frame->width * (size_t)frame->height)
        return;
    qh_test_case candidate = qh_case_copy_last_frame(self->best);
    qh_case_frame *cropped = qh_case_get_last_frame(&candidate);
    cropped->width = crop.width;
    cropped->height = crop.height;
    for (size_t i = 0; i < cropped->items.count; i++) {
        cropped->items.items[i].x -= (float)crop.x;
        cropped->items.items[i].y -= (float)crop.y;
    }
    try_candidate(self, candidate);
}

void qh_shrink_case(qh_session *session, const qh_conformance_check *check, double deadline_s,
                    qh_test_case *test_case, qh_measurement *measurement)
{
    shrinker self = {session,    check,     session->cost_ms + BUDGET_MS,
                     deadline_s, test_case, measurement};
    shrink_list(&self, (list_path){.kind = LIST_HISTORY});
    for (size_t i = test_case->frames.count; i-- > 0;) {
        shrink_list(&self, (list_path){LIST_ITEMS, .frame_index = i});
        shrink_texts(&self, i);
    }
    if (qh_get_time_s() < deadline_s)
        crop_frame(&self);
}
