// The adapter for Dear ImGui, with its default rasterizer and its OpenGL 3 backend.
//
// Dear ImGui bakes its atlas in advance, with one font for each size. The adapter bakes it again
// whenever a frame has a new size or character, as an application with arbitrary text must,
// unless the characters were preloaded. Retained text is draw data that is submitted again.
#include <quadproof/adapter.h>

#include <GL/gl.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>
#include <stb_truetype.h>

#include <cfloat>
#include <cmath>
#include <cstring>
#include <map>
#include <span>
#include <vector>

// Larger text is not oversampled, and gets the widest atlas, so that every glyph fits.
static constexpr float MAX_OVERSAMPLED_SIZE_PX = 128;
static constexpr int MAX_ATLAS_WIDTH_PX = 4096;
// The Dear ImGui manual recommends no oversampling for a large atlas.
static constexpr int MAX_OVERSAMPLED_CHARACTERS = 2000;

namespace
{
struct sized_font {
    ImFontGlyphRangesBuilder characters;
    ImVector<ImWchar> ranges;
    ImFont *font = nullptr;
    uint64_t last_frame = 0;
};

struct renderer {
    const qp_adapter_setup *setup = nullptr;
    ImGuiContext *context = nullptr;
    void *font_data = nullptr;
    size_t font_byte_count = 0;
    float height_per_em = 0; ///< Dear ImGui's size is the height from descender to ascender.
    std::map<float, sized_font> fonts_by_size;
    uint64_t frame_index = 0;
    const ImFont *preloaded_font = nullptr; ///< If it is set, this font draws every size.
    float preloaded_size_px = 0;
    uint64_t content_id = 0;                  ///< The content of the current draw data.
    std::vector<ImVec2> untransformed_points; ///< The vertex positions, if the frame moves them.
};
} // namespace

static void destroy_renderer(void *opaque)
{
    auto *self = static_cast<renderer *>(opaque);
    ImGui::SetCurrentContext(self->context);
    if (ImGui::GetIO().BackendRendererUserData)
        ImGui_ImplOpenGL3_Shutdown();
    self->fonts_by_size.clear();
    IM_FREE(self->font_data);
    ImGui::DestroyContext(self->context);
    delete self;
}

static bool load_font(renderer *self)
{
    self->font_data = ImFileLoadToMemory(self->setup->font_path, "rb", &self->font_byte_count, 16);
    const auto *data = static_cast<const unsigned char *>(self->font_data);
    const int offset = data ? stbtt_GetFontOffsetForIndex(data, self->setup->font_index) : -1;
    stbtt_fontinfo info;
    if (offset < 0 || !stbtt_InitFont(&info, data, offset))
        return false;
    self->height_per_em =
        stbtt_ScaleForMappingEmToPixels(&info, 1) / stbtt_ScaleForPixelHeight(&info, 1);
    return true;
}

static void *create_renderer(const qp_adapter_setup *setup)
{
    auto *self = new renderer;
    self->setup = setup;
    self->context = ImGui::CreateContext();
    ImGui::SetCurrentContext(self->context);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().Fonts->Flags = ImFontAtlasFlags_NoMouseCursors | ImFontAtlasFlags_NoBakedLines;
    if (!load_font(self))
        setup->report_unsupported("Dear ImGui cannot read the font");
    else if (!ImGui_ImplOpenGL3_Init("#version 330 core") ||
             !ImGui_ImplOpenGL3_CreateDeviceObjects())
        setup->report_error("Dear ImGui's OpenGL backend failed to initialize");
    else
        return self;
    destroy_renderer(self);
    return nullptr;
}

// Returns whether the atlas lacks the item's size or one of its characters.
static bool request_characters(renderer *self, const qp_adapter_item &item)
{
    const auto [position, is_new_size] = self->fonts_by_size.try_emplace(item.size_px);
    sized_font &entry = position->second;
    entry.last_frame = self->frame_index;
    // Dear ImGui draws the first of these that it has baked in place of a missing character.
    if (is_new_size)
        entry.characters.AddText("\xEF\xBF\xBD? ");
    bool is_missing = is_new_size;
    for (const char *text = item.utf8; *text;) {
        unsigned code = static_cast<unsigned char>(*text);
        text += code < 0x80 ? 1 : ImTextCharFromUtf8(&code, text, nullptr);
        is_missing |= !entry.characters.GetBit(code);
        entry.characters.SetBit(code);
    }
    return is_missing;
}

// The new atlas omits the sizes that the current frame does not use.
static bool bake_atlas(renderer *self, bool oversample)
{
    std::erase_if(self->fonts_by_size,
                  [&](const auto &entry) { return entry.second.last_frame != self->frame_index; });
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    atlas->Clear();
    atlas->TexDesiredWidth = 0;
    for (auto &[size_px, entry] : self->fonts_by_size) {
        ImFontConfig config;
        config.FontNo = self->setup->font_index;
        if (!oversample || size_px > MAX_OVERSAMPLED_SIZE_PX)
            config.OversampleH = 1;
        if (size_px > MAX_OVERSAMPLED_SIZE_PX)
            atlas->TexDesiredWidth = MAX_ATLAS_WIDTH_PX;
        entry.ranges.clear();
        entry.characters.BuildRanges(&entry.ranges);
        entry.font =
            atlas->AddFontFromMemoryTTF(self->font_data, static_cast<int>(self->font_byte_count),
                                        size_px * self->height_per_em, &config, entry.ranges.Data);
        // Clearing this flag before the call would make the atlas copy the font for each size.
        atlas->ConfigData.back().FontDataOwnedByAtlas = false;
    }
    if (atlas->Build() && ImGui_ImplOpenGL3_CreateFontsTexture())
        return true;
    self->setup->report_unsupported("Dear ImGui cannot bake an atlas of these characters");
    return false;
}

static bool preload_characters(void *opaque, const char *characters, float size_px)
{
    auto *self = static_cast<renderer *>(opaque);
    // In UTF-8, only code points above U+FFFF start with one of these bytes.
    if (std::strpbrk(characters, "\xF0\xF1\xF2\xF3\xF4") && sizeof(ImWchar) == 2) {
        self->setup->report_unsupported("this build of Dear ImGui has no characters above U+FFFF");
        return false;
    }
    ImGui::SetCurrentContext(self->context);
    qp_adapter_item item = {};
    item.utf8 = characters;
    item.size_px = self->preloaded_size_px = size_px;
    request_characters(self, item);
    if (!bake_atlas(self,
                    ImTextCountCharsFromUtf8(characters, nullptr) <= MAX_OVERSAMPLED_CHARACTERS))
        return false;
    self->preloaded_font = self->fonts_by_size[size_px].font;
    return true;
}

static bool reset_renderer(void *opaque)
{
    auto *self = static_cast<renderer *>(opaque);
    ImGui::SetCurrentContext(self->context);
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui::GetIO().Fonts->Clear();
    self->fonts_by_size.clear();
    self->preloaded_font = nullptr;
    self->content_id = 0;
    IM_FREE(self->font_data);
    return load_font(self);
}

static ImU32 pack_color(qp_color color)
{
    return IM_COL32(color.r, color.g, color.b, color.a);
}

// Dear ImGui draws only upright text, so rotated text is generated at the origin without culling,
// and its vertices are then transformed.
static void add_item(renderer *self, ImDrawList *list, const qp_adapter_item &item, bool culls)
{
    if (item.box_color.a) {
        const ImVec2 corner(item.x + item.box.x, item.y + item.box.y);
        list->AddRectFilled(corner, ImVec2(corner.x + item.box.width, corner.y + item.box.height),
                            pack_color(item.box_color));
    }
    if (!item.utf8[0])
        return;
    const ImFont *font =
        self->preloaded_font ? self->preloaded_font : self->fonts_by_size[item.size_px].font;
    const float scale = self->preloaded_font ? item.size_px / self->preloaded_size_px : 1;
    const float ascent = std::round(std::round(font->Ascent) * scale);
    const ImU32 color = pack_color(item.color);
    if (item.rotate_deg == 0 && culls) {
        list->AddText(font, font->FontSize * scale, ImVec2(item.x, item.y - ascent), color,
                      item.utf8);
        return;
    }
    const int first_vertex = list->VtxBuffer.Size;
    font->RenderText(list, font->FontSize * scale, ImVec2(0, -ascent), color,
                     ImVec4(-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX), item.utf8, nullptr);
    const float radians = item.rotate_deg * IM_PI / 180;
    const float cosine = std::cos(radians), sine = std::sin(radians);
    for (int i = first_vertex; i < list->VtxBuffer.Size; i++) {
        const ImVec2 rotated = ImRotate(list->VtxBuffer[i].pos, cosine, sine);
        list->VtxBuffer[i].pos = ImVec2(item.x + rotated.x, item.y + rotated.y);
    }
}

// The backend disables the depth test, and its vertices have no z, so callbacks set both.
static void enable_depth_test(const ImDrawList *, const ImDrawCmd *)
{
    glEnable(GL_DEPTH_TEST);
}

static void set_depth(const ImDrawList *, const ImDrawCmd *command)
{
    const auto *item = static_cast<const qp_adapter_item *>(command->UserCallbackData);
    const double window_depth = (item->depth + 1.0) / 2;
    glDepthRange(window_depth, window_depth);
}

// The backend restores the state that it changes itself, which excludes the depth state.
static void submit_with_depth_test()
{
    GLint function = 0;
    GLboolean mask = GL_FALSE;
    GLdouble range[2] = {};
    glGetIntegerv(GL_DEPTH_FUNC, &function);
    glGetBooleanv(GL_DEPTH_WRITEMASK, &mask);
    glGetDoublev(GL_DEPTH_RANGE, range);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glDepthFunc(static_cast<GLenum>(function));
    glDepthMask(mask);
    glDepthRange(range[0], range[1]);
}

static bool build_draw_data(renderer *self, const qp_adapter_frame *frame, bool is_transformed)
{
    const std::span items(frame->items, frame->item_count);
    self->frame_index++;
    bool is_stale = false;
    for (size_t i = 0; !self->preloaded_font && i < items.size(); i++)
        is_stale |= request_characters(self, items[i]);
    if (is_stale && !bake_atlas(self, true))
        return false;

    ImGui::GetIO().DisplaySize =
        ImVec2(static_cast<float>(frame->width_px), static_cast<float>(frame->height_px));
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    ImDrawList *list = ImGui::GetBackgroundDrawList();
    if (frame->depth_test)
        list->AddCallback(enable_depth_test, nullptr);
    for (const qp_adapter_item &item : items) {
        if (frame->depth_test)
            list->AddCallback(set_depth, const_cast<qp_adapter_item *>(&item));
        add_item(self, list, item, !is_transformed);
    }
    ImGui::Render();
    self->content_id = frame->content_id;
    self->untransformed_points.clear();
    for (int i = 0; is_transformed && i < list->VtxBuffer.Size; i++)
        self->untransformed_points.push_back(list->VtxBuffer[i].pos);
    return true;
}

static void transform_vertices(const renderer *self, const qp_adapter_frame *frame)
{
    const float radians = frame->rotate_deg * IM_PI / 180;
    const float cosine = std::cos(radians), sine = std::sin(radians);
    const ImVec2 offset(frame->offset_x_px, frame->offset_y_px);
    ImDrawVert *vertex = ImGui::GetDrawData()->CmdLists[0]->VtxBuffer.Data;
    for (const ImVec2 &point : self->untransformed_points) {
        const ImVec2 rotated = ImRotate(point, cosine, sine);
        vertex->pos = ImVec2(rotated.x + offset.x, rotated.y + offset.y);
        vertex++;
    }
}

static bool draw_frame(void *opaque, const qp_adapter_frame *frame)
{
    auto *self = static_cast<renderer *>(opaque);
    ImGui::SetCurrentContext(self->context);
    const bool is_transformed =
        frame->offset_x_px != 0 || frame->offset_y_px != 0 || frame->rotate_deg != 0;
    const bool is_retained = frame->content_id && frame->content_id == self->content_id &&
                             !frame->depth_test &&
                             (!is_transformed || !self->untransformed_points.empty());
    if (!is_retained && !build_draw_data(self, frame, is_transformed))
        return false;
    if (!self->untransformed_points.empty())
        transform_vertices(self, frame);
    if (frame->depth_test)
        submit_with_depth_test();
    else
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    return true;
}

const qp_adapter *qp_get_adapter()
{
    static constexpr qp_adapter adapter = {
        .version = QP_ADAPTER_VERSION,
        .name = "imgui",
        .features = QP_ADAPTER_UNICODE | QP_ADAPTER_ROTATION | QP_ADAPTER_DEPTH |
                    QP_ADAPTER_UNHINTED | QP_ADAPTER_RESTORES_STATE | QP_ADAPTER_BOXES |
                    QP_ADAPTER_TRANSFORM,
        .create = create_renderer,
        .draw_frame = draw_frame,
        .destroy = destroy_renderer,
        .renderer_version = IMGUI_VERSION,
        .variants = nullptr,
        .get_variant_features = nullptr,
        .preload = preload_characters,
        .reset = reset_renderer,
        .get_counter = nullptr,
    };
    return &adapter;
}
