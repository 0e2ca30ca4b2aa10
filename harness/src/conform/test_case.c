#include "conform/test_case.h"

#include <string.h>

qh_test_case *qh_add_case(qh_case_list *cases, int width, int height, qp_color background)
{
    qh_test_case *test_case = qh_array_push(cases);
    *test_case = (qh_test_case){.background = background};
    *qh_array_push(&test_case->frames) = (qh_case_frame){.width = width, .height = height};
    return test_case;
}

qh_case_frame *qh_case_add_frame(qh_test_case *test_case)
{
    const qh_case_frame last = *qh_case_get_last_frame(test_case);
    qh_case_frame *frame = qh_array_push(&test_case->frames);
    *frame = (qh_case_frame){.width = last.width, .height = last.height};
    return frame;
}

qp_adapter_item *qh_case_add_item(qh_test_case *test_case, qp_adapter_item item)
{
    qh_case_frame *frame = qh_case_get_last_frame(test_case);
    qp_adapter_item *copy = qh_array_push(&frame->items);
    *copy = item;
    copy->utf8 = qh_format_string("%s", item.utf8);
    return copy;
}

qp_adapter_item *qh_case_add_text(qh_test_case *test_case, const char *utf8, double x, double y,
                                  double size_px)
{
    const qp_adapter_item item = {
        .utf8 = utf8, .x = (float)x, .y = (float)y, .size_px = (float)size_px, .color = QH_WHITE};
    return qh_case_add_item(test_case, item);
}

qh_test_case qh_case_copy_frames(const qh_test_case *test_case, size_t first_frame,
                                 size_t frame_count)
{
    qh_test_case copy = *test_case;
    copy.frames = (typeof(copy.frames)){};
    for (size_t i = first_frame; i < first_frame + frame_count; i++) {
        const qh_case_frame *frame = &test_case->frames.items[i];
        *qh_array_push(&copy.frames) = (qh_case_frame){
            .width = frame->width, .height = frame->height, .depth_test = frame->depth_test};
        for (size_t j = 0; j < frame->items.count; j++)
            qh_case_add_item(&copy, frame->items.items[j]);
    }
    return copy;
}

void qh_item_replace_text(qp_adapter_item *item, const char *utf8)
{
    free((char *)item->utf8);
    item->utf8 = utf8;
}

void qh_frame_remove_items(qh_case_frame *frame, size_t first, size_t count)
{
    if (!count)
        return;
    qp_adapter_item *removed = frame->items.items + first;
    for (size_t i = 0; i < count; i++)
        qh_item_replace_text(&removed[i], nullptr);
    frame->items.count -= count;
    memmove(removed, removed + count, (frame->items.count - first) * sizeof *removed);
}

void qh_case_remove_frames(qh_test_case *test_case, size_t first, size_t count)
{
    if (!count)
        return;
    qh_case_frame *removed = test_case->frames.items + first;
    for (size_t i = 0; i < count; i++) {
        qh_frame_remove_items(&removed[i], 0, removed[i].items.count);
        free(removed[i].items.items);
    }
    test_case->frames.count -= count;
    memmove(removed, removed + count, (test_case->frames.count - first) * sizeof *removed);
}

void qh_case_free(qh_test_case *test_case)
{
    qh_case_remove_frames(test_case, 0, test_case->frames.count);
    free(test_case->frames.items);
    *test_case = (qh_test_case){};
}
