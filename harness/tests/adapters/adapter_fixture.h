// Loads an adapter and draws frames with it, for the tests of this directory.
#ifndef QH_TESTS_ADAPTERS_ADAPTER_FIXTURE_H
#define QH_TESTS_ADAPTERS_ADAPTER_FIXTURE_H

#include "support/adapter/instance.h"
#include "test_fixture.h"

static constexpr int FRAME_WIDTH_PX = 160;
static constexpr int FRAME_HEIGHT_PX = 96;

typedef struct adapter_fixture {
    qh_adapter adapter;
    qh_offscreen *offscreen;
    qh_adapter_instance *instance;
} adapter_fixture;

/// Loads the adapter, opens its context, and binds a framebuffer.
void open_adapter(adapter_fixture *fixture, const char *specifier);

/// Destroys the current instance, if any, and creates one with ADAPTER_FONT.
void create_instance(adapter_fixture *fixture);
void close_adapter(adapter_fixture *fixture);

/// Clears the framebuffer to opaque black, draws one item, and returns the image.
qh_image draw_item(adapter_fixture *fixture, const qp_adapter_item *item, bool depth_test);

#endif
