#include "support/geometry.h"

#include <sys/param.h>

qh_rect qh_union_rects(qh_rect a, qh_rect b)
{
    if (a.width == 0 || b.width == 0)
        return a.width ? a : b;
    const int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (qh_rect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                     MAX(a.y + a.height, b.y + b.height) - y};
}

qh_box qh_box_include_point(qh_box box, double x, double y)
{
    return (qh_box){fmin(box.left, x), fmin(box.top, y), fmax(box.right, x), fmax(box.bottom, y)};
}

qh_box qh_intersect_boxes(qh_box a, qh_box b)
{
    return (qh_box){fmax(a.left, b.left), fmax(a.top, b.top), fmin(a.right, b.right),
                    fmin(a.bottom, b.bottom)};
}

qh_rect qh_box_round_out(qh_box box)
{
    const double left = floor(box.left), top = floor(box.top);
    const double right = ceil(box.right), bottom = ceil(box.bottom);
    if (left >= right || top >= bottom)
        return (qh_rect){};
    return (qh_rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
}

double qh_compute_box_separation(qh_box a, qh_box b)
{
    return fmax(fmax(a.left - b.right, b.left - a.right), fmax(a.top - b.bottom, b.top - a.bottom));
}
