#include "adapter_fixture.h"

void open_adapter(adapter_fixture *fixture, const char *specifier)
{
    *fixture = (adapter_fixture){};
    assert_succeeds(qh_adapter_load(specifier, &fixture->adapter, &error));
    assert_succeeds(qh_adapter_open_offscreen(&fixture->adapter, QH_GL_BACKEND_AUTO,
                                              &fixture->offscreen, &error));
    assert_succeeds(qh_offscreen_bind_framebuffer(fixture->offscreen, QH_TARGET_RGBA_DEPTH,
                                                  FRAME_WIDTH_PX, FRAME_HEIGHT_PX, &error));
}

void create_instance(adapter_fixture *fixture)
{
    qh_adapter_instance_destroy(fixture->instance);
    const qp_adapter_font font = {.path = ADAPTER_FONT};
    assert_succeeds(qh_adapter_instance_create(&fixture->adapter, fixture->offscreen, &font, 1,
                                               &fixture->instance, &error));
}

void close_adapter(adapter_fixture *fixture)
{
    qh_adapter_instance_destroy(fixture->instance);
    qh_offscreen_close(fixture->offscreen);
    qh_adapter_free(&fixture->adapter);
}

qh_image draw_item(adapter_fixture *fixture, const qp_adapter_item *item, bool depth_test)
{
    const qp_adapter_frame frame = {FRAME_WIDTH_PX, FRAME_HEIGHT_PX, depth_test, item,
                                    .item_count = 1};
    qh_image image;
    qh_offscreen_clear(fixture->offscreen, (qp_color){.a = 255});
    assert_succeeds(qh_adapter_instance_draw_frame(fixture->instance, &frame, &error));
    assert_succeeds(qh_offscreen_read_image(fixture->offscreen, &image, &error));
    return image;
}
