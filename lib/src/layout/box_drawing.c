#include "layout/box_drawing.h"

#include "base/math.h"

#include <math.h>
#include <stdlib.h>

static constexpr uint32_t FIRST_LINE = 0x2500;
static constexpr uint32_t FIRST_ARC = 0x256d;
static constexpr uint32_t RISING_DIAGONAL = 0x2571;
static constexpr uint32_t FALLING_DIAGONAL = 0x2572;
static constexpr uint32_t DIAGONAL_CROSS = 0x2573;
static constexpr uint32_t FIRST_BLOCK = 0x2580;
static constexpr uint32_t FULL_BLOCK = 0x2588;
static constexpr uint32_t RIGHT_HALF_BLOCK = 0x2590;
static constexpr uint32_t DARK_SHADE = 0x2593;
static constexpr uint32_t UPPER_EIGHTH_BLOCK = 0x2594;
static constexpr uint32_t FIRST_QUADRANT = 0x2596;

/// An arm runs from one edge of the cell to its center. `arm ^ 1` is the opposite arm.
typedef enum arm_direction { LEFT, RIGHT, UP, DOWN, ARM_COUNT } arm_direction;

/// The style of each arm of U+2500 to U+257F: light, heavy, double or none.
static const char arm_styles[][ARM_COUNT + 1] = {
    "ll..", "hh..", "..ll", "..hh", "ll..", "hh..", "..ll", "..hh", // ─ ━ │ ┃ ┄ ┅ ┆ ┇
    "ll..", "hh..", "..ll", "..hh", ".l.l", ".h.l", ".l.h", ".h.h", // ┈ ┉ ┊ ┋ ┌ ┍ ┎ ┏
    "l..l", "h..l", "l..h", "h..h", ".ll.", ".hl.", ".lh.", ".hh.", // ┐ ┑ ┒ ┓ └ ┕ ┖ ┗
    "l.l.", "h.l.", "l.h.", "h.h.", ".lll", ".hll", ".lhl", ".llh", // ┘ ┙ ┚ ┛ ├ ┝ ┞ ┟
    ".lhh", ".hhl", ".hlh", ".hhh", "l.ll", "h.ll", "l.hl", "l.lh", // ┠ ┡ ┢ ┣ ┤ ┥ ┦ ┧
    "l.hh", "h.hl", "h.lh", "h.hh", "ll.l", "hl.l", "lh.l", "hh.l", // ┨ ┩ ┪ ┫ ┬ ┭ ┮ ┯
    "ll.h", "hl.h", "lh.h", "hh.h", "lll.", "hll.", "lhl.", "hhl.", // ┰ ┱ ┲ ┳ ┴ ┵ ┶ ┷
    "llh.", "hlh.", "lhh.", "hhh.", "llll", "hlll", "lhll", "hhll", // ┸ ┹ ┺ ┻ ┼ ┽ ┾ ┿
    "llhl", "lllh", "llhh", "hlhl", "lhhl", "hllh", "lhlh", "hhhl", // ╀ ╁ ╂ ╃ ╄ ╅ ╆ ╇
    "hhlh", "hlhh", "lhhh", "hhhh", "ll..", "hh..", "..ll", "..hh", // ╈ ╉ ╊ ╋ ╌ ╍ ╎ ╏
    "dd..", "..dd", ".d.l", ".l.d", ".d.d", "d..l", "l..d", "d..d", // ═ ║ ╒ ╓ ╔ ╕ ╖ ╗
    ".dl.", ".ld.", ".dd.", "d.l.", "l.d.", "d.d.", ".dll", ".ldd", // ╘ ╙ ╚ ╛ ╜ ╝ ╞ ╟
    ".ddd", "d.ll", "l.dd", "d.dd", "dd.l", "ll.d", "dd.d", "ddl.", // ╠ ╡ ╢ ╣ ╤ ╥ ╦ ╧
    "lld.", "ddd.", "ddll", "lldd", "dddd", ".l.l", "l..l", "l.l.", // ╨ ╩ ╪ ╫ ╬ ╭ ╮ ╯
    ".ll.", "....", "....", "....", "l...", "..l.", ".l..", "...l", // ╰ ╱ ╲ ╳ ╴ ╵ ╶ ╷
    "h...", "..h.", ".h..", "...h", "lh..", "..lh", "hl..", "..hl", // ╸ ╹ ╺ ╻ ╼ ╽ ╾ ╿
};

/// Lines have seven divisions on each axis. A light line covers the central one, a heavy line the
/// central three, and a double line the central five except the central one.
static constexpr int CENTER_DIVISION = 3;
static constexpr int DIVISIONS_PER_BLOCK = 8;

static const char *get_arm_styles(uint32_t code_point)
{
    return arm_styles[code_point - FIRST_LINE];
}

static bool is_curve(uint32_t code_point)
{
    return code_point >= FIRST_ARC && code_point <= DIAGONAL_CROSS;
}

static int count_dashes(uint32_t code_point)
{
    if (code_point >= 0x2504 && code_point <= 0x250b)
        return code_point < 0x2508 ? 3 : 4;
    return code_point >= 0x254c && code_point <= 0x254f ? 2 : 0;
}

bool qp_box_drawing_is_stretchable(uint32_t code_point)
{
    if (code_point >= FIRST_BLOCK)
        return code_point <= FULL_BLOCK ||
               (code_point > RIGHT_HALF_BLOCK && code_point <= UPPER_EIGHTH_BLOCK);
    const char *styles = get_arm_styles(code_point);
    return styles[LEFT] != '.' && styles[LEFT] == styles[RIGHT] && styles[UP] == '.' &&
           styles[DOWN] == '.' && !count_dashes(code_point);
}

static void divide_evenly(qp_grid_axis *axis, double start, double length, double count)
{
    axis->count = (int)fmin(count, QP_MAX_GRID_DIVISIONS);
    for (int i = 0; i <= axis->count; i++)
        axis->edges[i] = start + (axis->count == length ? i : round(length * i / axis->count));
}

static void divide_for_lines(qp_grid_axis *axis, double length, double stroke)
{
    axis->count = 2 * CENTER_DIVISION + 1;
    for (int i = 0; i <= CENTER_DIVISION; i++) {
        const double thickness = i < CENTER_DIVISION ? fmin((i + 1) * stroke, length) : length;
        const double start = floor((length - thickness) / 2);
        axis->edges[CENTER_DIVISION - i] = start;
        axis->edges[CENTER_DIVISION + i + 1] = start + thickness;
    }
}

// The even divisions are the dashes, and the odd ones are the gaps.
static void divide_for_dashes(qp_grid_axis *axis, double length, int dash_count)
{
    const double gap = fmax(round(length / dash_count / 3), 1);
    axis->count = 2 * dash_count;
    axis->edges[0] = 0;
    for (int i = 2; i <= axis->count; i += 2) {
        axis->edges[i] = round(length * i / axis->count);
        axis->edges[i - 1] =
            fmin(fmax(axis->edges[i] - gap, axis->edges[i - 2] + 1), axis->edges[i]);
    }
}

void qp_box_drawing_divide_cell(qp_box_drawing *drawing)
{
    const uint32_t code_point = drawing->code_point;
    const double width = drawing->width_px, height = drawing->height_px;
    if (code_point >= FIRST_BLOCK) {
        divide_evenly(&drawing->columns, 0, width, DIVISIONS_PER_BLOCK);
        divide_evenly(&drawing->rows, 0, height, DIVISIONS_PER_BLOCK);
    } else if (is_curve(code_point)) {
        // A diagonal extends into the cells beside it, so that it keeps its width at the corners.
        const double margin =
            code_point < RISING_DIAGONAL
                ? 0
                : ceil((drawing->stroke_px + 1) / 2 * hypot(width, height) / height);
        divide_evenly(&drawing->columns, -margin, width + 2 * margin, width + 2 * margin);
        divide_evenly(&drawing->rows, 0, height, height);
    } else {
        divide_for_lines(&drawing->columns, width, drawing->stroke_px);
        divide_for_lines(&drawing->rows, height, drawing->stroke_px);
        const int dash_count = count_dashes(code_point);
        if (dash_count && get_arm_styles(code_point)[LEFT] != '.')
            divide_for_dashes(&drawing->columns, width, dash_count);
        else if (dash_count)
            divide_for_dashes(&drawing->rows, height, dash_count);
    }
}

static bool is_in_block(uint32_t code_point, int column, int row)
{
    // From the lowest, the bits are the upper left, upper right, lower left and lower right.
    static const uint8_t quadrants[] = {0b0100, 0b1000, 0b0001, 0b1101, 0b1001,
                                        0b0111, 0b1011, 0b0010, 0b0110, 0b1110};
    if (code_point >= FIRST_QUADRANT)
        return quadrants[code_point - FIRST_QUADRANT] >> (row / 4 * 2 + column / 4) & 1;
    if (code_point == FIRST_BLOCK)
        return row < 4;
    if (code_point <= FULL_BLOCK)
        return row >= (int)(FULL_BLOCK - code_point);
    if (code_point < RIGHT_HALF_BLOCK)
        return column < (int)(RIGHT_HALF_BLOCK - code_point);
    if (code_point == RIGHT_HALF_BLOCK)
        return column >= 4;
    return code_point == UPPER_EIGHTH_BLOCK ? row == 0 : column == 7;
}

// Returns the number of divisions that an arm covers on each side of the central one.
static int get_half_width(char style)
{
    return style == 'd' ? 2 : style == 'h';
}

// Returns the number of divisions by which `arm` extends past the center. It ends at the far side
// of the perpendicular arms, or at the near side of a continuous double line.
static int compute_arm_overshoot(const char *styles, arm_direction arm)
{
    const char first = styles[arm ^ 2], second = styles[arm ^ 3];
    if (first == 'd' && second == 'd' && styles[arm] != 'd' && styles[arm ^ 1] == '.')
        return -1;
    const int first_half_width = get_half_width(first), second_half_width = get_half_width(second);
    return first_half_width > second_half_width ? first_half_width : second_half_width;
}

static bool is_on_line(uint32_t code_point, int column, int row)
{
    const char *styles = get_arm_styles(code_point);
    const int x = column - CENTER_DIVISION, y = row - CENTER_DIVISION;
    bool is_in_double_line = false, is_in_gap = false;
    for (arm_direction arm = LEFT; arm < ARM_COUNT; arm++) {
        const int axial_distance = (arm < UP ? x : y) * (arm % 2 ? 1 : -1);
        const int lateral_distance = abs(arm < UP ? y : x);
        if (styles[arm] == '.' || lateral_distance > get_half_width(styles[arm]))
            continue;
        if (count_dashes(code_point))
            return (arm < UP ? column : row) % 2 == 0;
        if (axial_distance < -compute_arm_overshoot(styles, arm))
            continue;
        if (styles[arm] != 'd')
            return true;
        is_in_double_line = true;
        is_in_gap |= lateral_distance == 0 && axial_distance >= 0;
    }
    return is_in_double_line && !is_in_gap;
}

static double get_center(const qp_grid_axis *axis, int index)
{
    return (axis->edges[index] + axis->edges[index + 1]) / 2;
}

static uint8_t compute_stroke_coverage(double stroke, double distance)
{
    const double coverage = qp_min_double(qp_max_double((stroke + 1) / 2 - distance, 0), 1);
    return (uint8_t)(UINT8_MAX * coverage + 0.5); // NOLINT(bugprone-incorrect-roundings)
}

// The arc is one corner of a rounded rectangle. It is straight in the pixels at the cell's edges,
// which therefore match those of a light line.
static void compute_arc_row(const qp_box_drawing *drawing, double y, uint8_t *restrict coverages)
{
    const char *styles = get_arm_styles(drawing->code_point);
    const double stroke = drawing->stroke_px;
    const double center_x = floor((drawing->width_px - stroke) / 2) + stroke / 2;
    const double center_y = floor((drawing->height_px - stroke) / 2) + stroke / 2;
    const double radius = qp_max_double(qp_min_double(center_x, center_y) - 0.5, 0);
    const double v = radius - (styles[UP] == '.' ? y - center_y : center_y - y);
    const double direction = styles[LEFT] == '.' ? 1 : -1;
    for (int column = 0; column < drawing->columns.count; column++) {
        const double u = radius - direction * (get_center(&drawing->columns, column) - center_x);
        const double corner_distance = u > 0 && v > 0 ? sqrt(u * u + v * v) : qp_max_double(u, v);
        coverages[column] = compute_stroke_coverage(stroke, fabs(corner_distance - radius));
    }
}

static void compute_diagonal_row(const qp_box_drawing *drawing, double y,
                                 uint8_t *restrict coverages)
{
    const double width = drawing->width_px, height = drawing->height_px;
    const double length = sqrt(width * width + height * height);
    // These are the x of each diagonal in this row, multiplied by the height.
    const double rising = drawing->code_point == FALLING_DIAGONAL ? INFINITY : (height - y) * width;
    const double falling = drawing->code_point == RISING_DIAGONAL ? INFINITY : y * width;
    for (int column = 0; column < drawing->columns.count; column++) {
        const double x = get_center(&drawing->columns, column) * height;
        const double distance = qp_min_double(fabs(x - rising), fabs(x - falling)) / length;
        coverages[column] = compute_stroke_coverage(drawing->stroke_px, distance);
    }
}

static uint8_t compute_rectilinear_coverage(uint32_t code_point, int column, int row)
{
    if (code_point > RIGHT_HALF_BLOCK && code_point <= DARK_SHADE)
        return (uint8_t)(64 * (code_point - RIGHT_HALF_BLOCK));
    if (code_point >= FIRST_BLOCK)
        return is_in_block(code_point, column, row) ? UINT8_MAX : 0;
    return is_on_line(code_point, column, row) ? UINT8_MAX : 0;
}

void qp_box_drawing_compute_row(const qp_box_drawing *drawing, int row, uint8_t *coverages)
{
    const uint32_t code_point = drawing->code_point;
    if (!is_curve(code_point))
        for (int column = 0; column < drawing->columns.count; column++)
            coverages[column] = compute_rectilinear_coverage(code_point, column, row);
    else if (code_point < RISING_DIAGONAL)
        compute_arc_row(drawing, get_center(&drawing->rows, row), coverages);
    else
        compute_diagonal_row(drawing, get_center(&drawing->rows, row), coverages);
}
