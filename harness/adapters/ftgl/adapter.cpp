// The adapter for FTGL's texture font, in the fixed-function pipeline that FTGL targets.
#include <quadproof/adapter.h>

#define GL_GLEXT_PROTOTYPES
#include <FTGL/ftgl.h>

#include <FTGL/FTLibrary.h>
#include <GL/gl.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <memory>
#include <span>

// FTGL discards a font's glyphs when its size changes, so each size has a font of its own.
static constexpr size_t MAX_FONT_COUNT = 64;
static constexpr GLint MAX_TEXTURE_PX = 2048;

// By default FTGL sets a blend function of its own for each string. In the variants it leaves the
// application's in effect. FTGL allows only one of the two in a process.
// The second variant also stores retained text in display lists.
static constexpr const char *VARIANTS[] = {"host-blend", "lists", nullptr};

namespace
{
struct renderer {
    const qp_adapter_setup *setup = nullptr;
    std::unique_ptr<FTTextureFont> unsized_font; ///< The next size takes this font, if it is set.
    std::map<unsigned, std::unique_ptr<FTTextureFont>> fonts_by_size;
    FTTextureFont *preloaded_font = nullptr; ///< If it is set, this font draws every size.
    unsigned preloaded_size = 0;
    uint64_t content_id = 0;
    GLuint first_list = 0; ///< There is one list for each depth-tested item, or one for the frame.
    GLsizei list_count = 0;
};
} // namespace

// FTGL allocates a texture for all of a font's glyphs, up to the driver's maximum size. On llvmpipe
// that is as much as 256 MB for each size, so this definition, which FTGL finds before libGL's,
// reports the limit of a smaller driver. A preloaded font is the only one, and has no such limit.
static decltype(&glGetIntegerv) get_driver_integer;
static bool is_preloading;

extern "C" void glGetIntegerv(GLenum pname, GLint *params)
{
    get_driver_integer(pname, params);
    if (pname == GL_MAX_TEXTURE_SIZE && !is_preloading)
        *params = std::min(*params, MAX_TEXTURE_PX);
}

static void delete_lists(renderer *self)
{
    if (self->list_count)
        glDeleteLists(self->first_list, self->list_count);
    self->list_count = 0;
    self->content_id = 0;
}

static bool reset_renderer(void *opaque)
{
    auto *self = static_cast<renderer *>(opaque);
    delete_lists(self);
    self->fonts_by_size.clear();
    self->preloaded_font = nullptr;
    self->unsized_font = std::make_unique<FTTextureFont>(self->setup->font_path);
    return !self->unsized_font->Error();
}

static void *create_renderer(const qp_adapter_setup *setup)
{
    get_driver_integer =
        reinterpret_cast<decltype(&glGetIntegerv)>(setup->get_proc_address("glGetIntegerv"));
    auto self = std::make_unique<renderer>();
    self->setup = setup;
    if (setup->font_index == 0 && reset_renderer(self.get()))
        return self.release();
    setup->report_unsupported(setup->font_index ? "FTGL opens only the first face of a collection"
                                                : "FTGL cannot read the font");
    return nullptr;
}

// FTGL has only integer sizes, so text of any other size is scaled from the nearest one.
static unsigned get_font_size(float size_px)
{
    return static_cast<unsigned>(std::max(std::lround(size_px), 1L));
}

static FTTextureFont *get_font(renderer *self, unsigned size)
{
    auto &fonts = self->fonts_by_size;
    if (const auto found = fonts.find(size); found != fonts.end())
        return found->second.get();
    if (fonts.size() == MAX_FONT_COUNT)
        fonts.clear();
    auto font = self->unsized_font ? std::move(self->unsized_font)
                                   : std::make_unique<FTTextureFont>(self->setup->font_path);
    if (font->Error() || !font->FaceSize(size)) {
        self->setup->report_unsupported("FTGL cannot set the font's size");
        return nullptr;
    }
    return (fonts[size] = std::move(font)).get();
}

// Measuring the characters loads their glyphs into the texture.
static bool preload_characters(void *opaque, const char *characters, float size_px)
{
    auto *self = static_cast<renderer *>(opaque);
    self->preloaded_size = get_font_size(size_px);
    self->preloaded_font = get_font(self, self->preloaded_size);
    is_preloading = true;
    if (self->preloaded_font)
        self->preloaded_font->Advance(characters);
    is_preloading = false;
    return self->preloaded_font;
}

static void set_color(qp_color color)
{
    glColor4ub(color.r, color.g, color.b, color.a);
}

// Draws `item` at (`x`, `y`) and the current depth. FTGL's y axis points up. It rounds each glyph's
// position down, before the modelview matrix, so adding half a pixel makes it round to the nearest.
static bool draw_item(renderer *self, const qp_adapter_item &item, float x, float y)
{
    if (item.box_color.a) {
        const float left = x + item.box.x, top = y + item.box.y;
        set_color(item.box_color);
        glRectf(left, -top - item.box.height, left + item.box.width, -top);
    }
    if (!item.utf8[0])
        return true;
    const unsigned size = self->preloaded_font ? self->preloaded_size : get_font_size(item.size_px);
    FTTextureFont *font = self->preloaded_font ? self->preloaded_font : get_font(self, size);
    if (!font)
        return false;
    const float scale = item.size_px / static_cast<float>(size);
    set_color(item.color);
    if (item.rotate_deg == 0 && scale == 1) {
        font->Render(item.utf8, -1, FTPoint(x + 0.5, -std::floor(y + 0.5)));
        return true;
    }
    glPushMatrix();
    glTranslatef(x, -y, 0);
    glRotatef(-item.rotate_deg, 0, 0, 1);
    glScalef(scale, scale, 1);
    font->Render(item.utf8, -1, FTPoint(0.5, 0));
    glPopMatrix();
    return true;
}

static bool draw_items(renderer *self, const qp_adapter_frame *frame)
{
    return std::ranges::all_of(
        std::span(frame->items, frame->item_count),
        [&](const qp_adapter_item &item) { return draw_item(self, item, item.x, item.y); });
}

// A list must not record the upload of a glyph, so only a preloaded font can use lists.
static void compile_lists(renderer *self, const qp_adapter_frame *frame)
{
    delete_lists(self);
    self->content_id = frame->content_id;
    const char *variant = self->setup->variant;
    if (!frame->content_id || !self->preloaded_font || !variant ||
        std::strcmp(variant, "lists") != 0)
        return;
    self->list_count = frame->depth_test ? static_cast<GLsizei>(frame->item_count) : 1;
    self->first_list = glGenLists(self->list_count);
    for (GLsizei i = 0; i < self->list_count; i++) {
        glNewList(self->first_list + (frame->depth_test ? frame->items[i].id : 0), GL_COMPILE);
        if (frame->depth_test)
            draw_item(self, frame->items[i], 0, 0);
        else
            draw_items(self, frame);
        glEndList();
    }
}

static void load_frame_transform(const qp_adapter_frame *frame)
{
    glLoadIdentity();
    if (frame->offset_x_px != 0 || frame->offset_y_px != 0)
        glTranslatef(frame->offset_x_px, -frame->offset_y_px, 0);
    if (frame->rotate_deg != 0)
        glRotatef(-frame->rotate_deg, 0, 0, 1);
}

static bool draw_items_with_depth(renderer *self, const qp_adapter_frame *frame)
{
    for (const qp_adapter_item &item : std::span(frame->items, frame->item_count)) {
        const float x = std::floor(item.x), y = std::floor(item.y);
        load_frame_transform(frame);
        glTranslatef(x, -y, -item.depth);
        if (self->list_count)
            glCallList(self->first_list + item.id);
        else if (!draw_item(self, item, item.x - x, item.y - y))
            return false;
    }
    return true;
}

static bool draw_frame(void *opaque, const qp_adapter_frame *frame)
{
    auto *self = static_cast<renderer *>(opaque);
    FTLibrary::Instance().LegacyOpenGLState(!self->setup->variant);
    glUseProgram(0);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    (frame->depth_test ? glEnable : glDisable)(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, frame->width_px, -frame->height_px, 0, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    if (frame->content_id != self->content_id)
        compile_lists(self, frame);
    if (frame->depth_test)
        return draw_items_with_depth(self, frame);
    load_frame_transform(frame);
    if (!self->list_count)
        return draw_items(self, frame);
    glCallList(self->first_list);
    return true;
}

static void destroy_renderer(void *opaque)
{
    auto *self = static_cast<renderer *>(opaque);
    delete_lists(self);
    delete self;
}

const qp_adapter *qp_get_adapter()
{
    static constexpr qp_adapter adapter = {
        .version = QP_ADAPTER_VERSION,
        .name = "ftgl",
        .features = QP_ADAPTER_UNICODE | QP_ADAPTER_ROTATION | QP_ADAPTER_DEPTH |
                    QP_ADAPTER_UNHINTED | QP_ADAPTER_KERNING | QP_ADAPTER_COMPATIBILITY_PROFILE |
                    QP_ADAPTER_BOXES | QP_ADAPTER_TRANSFORM,
        .create = create_renderer,
        .draw_frame = draw_frame,
        .destroy = destroy_renderer,
        .renderer_version = RENDERER_VERSION,
        .variants = VARIANTS,
        .get_variant_features = nullptr,
        .preload = preload_characters,
        .reset = reset_renderer,
        .get_counter = nullptr,
    };
    return &adapter;
}
