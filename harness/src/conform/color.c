// Color: each item is drawn in its own color, in order.
#include "conform/self_comparison.h"

static const qp_color COLORS[] = {
    {255, 0, 0, 255},    {0, 255, 0, 255},    {0, 0, 255, 255},
    {200, 120, 40, 255}, {30, 150, 220, 255}, {128, 128, 128, 255},
};

// Each color has a new instance and a frame to itself, so only its channels can be wrong.
static void build_channels(qh_session *, qh_case_list *cases)
{
    for (size_t i = 0; i < QH_COUNT(COLORS); i++)
        qh_case_add_text(qh_add_case(cases, 64, 64, QH_BLACK), "B", 12, 50, 48)->color = COLORS[i];
}

static void add_colored_lines(qh_test_case *test_case, size_t first_color)
{
    for (size_t i = 0; i < QH_COUNT(COLORS); i++)
        qh_case_add_text(test_case, "R  g  b", 8, 28 + 32 * (double)i, 24)->color =
            COLORS[(first_color + i) % QH_COUNT(COLORS)];
}

static void build_per_item(qh_session *, qh_case_list *cases)
{
    add_colored_lines(qh_add_case(cases, 144, 200, QH_BLACK), 0);
}

static void build_per_frame(qh_session *, qh_case_list *cases)
{
    qh_test_case *test_case = qh_add_case(cases, 144, 200, QH_BLACK);
    add_colored_lines(test_case, 0);
    qh_case_add_frame(test_case);
    add_colored_lines(test_case, 1);
}

// The first and last items have one color, so sorting by color changes the image.
static void build_order(qh_session *, qh_case_list *cases)
{
    static const char *const TEXTS[] = {"B", "M", "E", "B"};
    qh_test_case *test_case = qh_add_case(cases, 96, 80, QH_BLACK);
    for (int i = 0; i < 4; i++)
        qh_case_add_text(test_case, TEXTS[i], 10 + 3 * i, 54 + 2 * i, 48)->color = COLORS[i % 3];
}

const qh_conformance_check qh_color_checks[] = {
    {"color/channels", .build_cases = build_channels, .measure = qh_compare_with_blended_coverage,
     .unit = "levels", .problem = "text is not drawn in the item's color",
     .fix = "check the channel order (RGBA or BGRA) of the vertex color, and pass it on with no "
            "sRGB conversion"},
    {"color/per-item", .build_cases = build_per_item, .measure = qh_compare_with_blended_coverage,
     .unit = "levels", .problem = "items of one frame do not each have their own color",
     .fix = "store the color in the vertices, or flush the batch before a color uniform changes"},
    {"color/per-frame", .build_cases = build_per_frame, .measure = qh_compare_without_history,
     .unit = "levels", .problem = "text keeps the color that it had in the previous frame",
     .fix = "include the color in the key of every cache that stores it"},
    {"color/order", .build_cases = build_order, .measure = qh_compare_with_blended_coverage,
     .unit = "levels", .problem = "overlapping items are not blended in their order",
     .fix = "draw the items in order, and keep that order when batching by color or texture"},
    {},
};
