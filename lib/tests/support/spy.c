#include "spy.h"
#include "fixture_text.h"

#include <math.h>
#include <string.h>

static size_t count_texels(const qp_texture *texture)
{
    return (size_t)texture->width * (size_t)texture->height * (size_t)texture->pages;
}

static void apply_texture_changes(spy *self, const qp_draw_list *list)
{
    if (list->drop_textures && self->texel_count > 0) {
        memset(self->textures, 0, sizeof self->textures);
        self->texel_count = 0;
    }
    for (size_t i = 0; i < list->texture_count; i++) {
        const qp_texture *change = &list->textures[i];
        assert_in_range(change->id, 1, SPY_MAX_TEXTURES - 1);
        qp_texture *texture = &self->textures[change->id];
        assert_true(change->pages == 0 ? texture->pages > 0 : change->pages > texture->pages);
        self->texel_count += count_texels(change) - count_texels(texture);
        self->peak_texel_count =
            self->texel_count > self->peak_texel_count ? self->texel_count : self->peak_texel_count;
        *texture = *change;
    }
}

static void check_upload(const spy *self, const qp_upload *upload)
{
    const qp_texture *texture = &self->textures[upload->texture];
    assert_true(upload->page < texture->pages);
    assert_true(upload->x + upload->width <= texture->width);
    assert_true(upload->y + upload->height <= texture->height);
    const int texel_bytes = (int)texture->format, stride = upload->width * texel_bytes;
    int gutter_bits = 0;
    for (int x = 0; x < stride; x++)
        gutter_bits |= upload->texels[x] | upload->texels[(upload->height - 1) * stride + x];
    for (int y = 0; y < upload->height; y++)
        gutter_bits |=
            upload->texels[y * stride + texel_bytes - 1] | upload->texels[(y + 1) * stride - 1];
    assert_true(upload->bare || gutter_bits == 0);
}

static bool is_point_finite(qp_point p)
{
    return isfinite(p.x) && isfinite(p.y) && isfinite(p.z) && isfinite(p.w);
}

static qp_status draw_list(qp_renderer *renderer, const qp_draw_list *list)
{
    spy *self = (spy *)renderer;
    apply_texture_changes(self, list);
    for (size_t i = 0; i < list->upload_count; i++)
        check_upload(self, &list->uploads[i]);
    size_t quad_index = 0;
    for (size_t i = 0; i < list->batch_count; i++) {
        const qp_batch *batch = &list->batches[i];
        assert_int_equal(batch->first_quad, quad_index);
        assert_true(batch->quad_count > 0);
        for (; quad_index < batch->first_quad + batch->quad_count;
             quad_index++, self->quad_count++) {
            const qp_quad *quad = &list->quads[quad_index];
            assert_true(quad->page < self->textures[batch->texture].pages);
            assert_true(is_point_finite(quad->origin) && is_point_finite(quad->across) &&
                        is_point_finite(quad->down));
            if (self->quad_count < SPY_MAX_QUADS) {
                self->quads[self->quad_count] = *quad;
                self->quad_batches[self->quad_count] = *batch;
            }
        }
    }
    assert_int_equal(quad_index, list->quad_count);
    self->max_list_quad_count =
        quad_index > self->max_list_quad_count ? quad_index : self->max_list_quad_count;
    self->list_count++;
    self->repeated_list_count += list->repeated_quads == list->quads;
    self->upload_count += list->upload_count;
    return self->draw_status;
}

qp_canvas *spy_create_canvas_with_capabilities(fixture *f, qp_capabilities capabilities,
                                               qp_atlas_desc atlas, spy **out)
{
    static spy static_spy;
    *out = memset(&static_spy, 0, sizeof static_spy);
    static_spy.renderer = (qp_renderer){capabilities, .draw = draw_list};
    qp_canvas *canvas = nullptr;
    assert_ok(f, qp_canvas_create(f->ctx, &static_spy.renderer, &atlas, &canvas));
    return canvas;
}

qp_canvas *spy_create_canvas(fixture *f, qp_atlas_desc atlas, spy **out)
{
    return spy_create_canvas_with_capabilities(f, (qp_capabilities){}, atlas, out);
}

void spy_begin_frame(fixture *f, spy *renderer, qp_canvas *canvas)
{
    renderer->list_count = renderer->repeated_list_count = 0;
    renderer->upload_count = renderer->quad_count = 0;
    assert_ok(f, qp_frame_begin(canvas, &SPY_VIEW));
}

void draw_black_text(fixture *f, qp_canvas *canvas, qp_text text, float x, float y)
{
    assert_ok(f, qp_draw_text(canvas, &text, &(qp_placement){.x = x, .y = y}, &BLACK));
}

char *append_ideograph(char *end, uint32_t index)
{
    return end + append_utf8(end, 0, 0x4e00 + index);
}

static canvas_fixture create_fixture(void **state, qp_capabilities capabilities,
                                     qp_strategy strategy, const char *utf8)
{
    canvas_fixture f = {.base = *state};
    f.canvas = spy_create_canvas_with_capabilities(f.base, capabilities,
                                                   (qp_atlas_desc){.strategy = strategy}, &f.spy);
    f.text = (qp_text){.utf8 = utf8, .font = fixture_load_font(f.base, DEJAVU), .size_px = 16};
    spy_begin_frame(f.base, f.spy, f.canvas);
    return f;
}

canvas_fixture create_canvas_fixture(void **state, qp_strategy strategy, const char *utf8)
{
    return create_fixture(state, (qp_capabilities){}, strategy, utf8);
}

canvas_fixture create_software_canvas_fixture(void **state, qp_strategy strategy, const char *utf8)
{
    return create_fixture(state, (qp_capabilities){.software = true}, strategy, utf8);
}

qp_label *create_label(const canvas_fixture *f, qp_placement placement, qp_paint paint)
{
    qp_label *label = nullptr;
    assert_ok(f->base, qp_label_create(f->base->ctx, &f->text, &placement, &paint, &label));
    return label;
}
