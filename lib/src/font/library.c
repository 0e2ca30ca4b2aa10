#include "font/library.h"

#include FT_MODULE_H

static constexpr int MAX_OUTLINE_CACHE_BYTES = 1 << 20; ///< This holds about 500 ideographs.
static constexpr int MAX_STRIKE_CACHE_BYTES = 16 << 20; ///< This holds 240 of Noto's emoji.

static void *allocate_block(FT_Memory memory, long bytes)
{
    return qp_realloc(memory->user, nullptr, (size_t)bytes);
}

static void *reallocate_block(FT_Memory memory, long, long bytes, void *block)
{
    return qp_realloc(memory->user, block, (size_t)bytes);
}

static void free_block(FT_Memory memory, void *block)
{
    qp_free(memory->user, block);
}

static void destroy_resource(qp_resource *resource)
{
    qp_font_library *library = (qp_font_library *)resource;
    library->ctx->font_library = nullptr;
    qp_context_unregister(resource);
    qp_font_library_release(library);
}

static qp_status create_library(qp_context *ctx)
{
    qp_font_library *library = qp_alloc(ctx, sizeof *library);
    if (!library)
        return QP_ERR_NO_MEMORY;
    library->ctx = ctx;
    library->reference_count = 1;
    library->outline_cache.max_bytes = MAX_OUTLINE_CACHE_BYTES;
    library->strike_cache.max_bytes = MAX_STRIKE_CACHE_BYTES;
    library->ft_memory = (struct FT_MemoryRec_){ctx, allocate_block, free_block, reallocate_block};

    // FT_Init_FreeType() would read FREETYPE_PROPERTIES, which changes even unhinted glyphs.
    // FT_Add_Default_Modules() reports no failure, so the context's error count detects one.
    const uint64_t previous_error_count = ctx->error_count;
    if (!FT_New_Library(&library->ft_memory, &library->ft_library))
        FT_Add_Default_Modules(library->ft_library);
    if (ctx->error_count != previous_error_count) {
        qp_font_library_release(library);
        return QP_ERR_NO_MEMORY;
    }
    qp_context_register(ctx, &library->resource, destroy_resource);
    ctx->font_library = library;
    return QP_OK;
}

qp_status qp_font_library_acquire(qp_context *ctx, qp_font_library **out)
{
    if (!ctx->font_library)
        QP_TRY(create_library(ctx));
    *out = ctx->font_library;
    (*out)->reference_count++;
    return QP_OK;
}

void qp_font_library_release(qp_font_library *library)
{
    if (!library || --library->reference_count)
        return;
    FT_Done_Library(library->ft_library);
    qp_glyph_cache_release(library->ctx, &library->outline_cache);
    qp_glyph_cache_release(library->ctx, &library->strike_cache);
    qp_free(library->ctx, library->scratch_texels[0].items);
    qp_free(library->ctx, library->scratch_texels[1].items);
    qp_free(library->ctx, library->border_texels.items);
    qp_free(library->ctx, library->workspace.items);
    qp_free(library->ctx, library->glyph_image_texels.items);
    qp_free(library->ctx, library);
}

const char *qp_freetype_get_error_string(FT_Error error)
{
    // Most builds omit FT_Error_String(), so this expands FreeType's error header into a switch.
#undef FTERRORS_H_
#define FT_ERROR_START_LIST switch (FT_ERROR_BASE(error)) {
#define FT_ERRORDEF(name, value, message)                                                          \
    case value:                                                                                    \
        return message;
#define FT_ERROR_END_LIST }
#include FT_ERRORS_H
    return "unknown error";
}
