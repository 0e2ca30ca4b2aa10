#include "base/context.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *call_allocator(qp_allocator *allocator, void *block, size_t bytes)
{
    if (allocator)
        return allocator->resize(allocator, block, bytes);
    if (bytes)
        return realloc(block, bytes);
    free(block);
    return nullptr;
}

qp_status qp_context_create(const qp_context_desc *desc, qp_context **out)
{
    assert(out);
    qp_allocator *allocator = desc ? desc->allocator : nullptr;
    qp_context *ctx = *out = call_allocator(allocator, nullptr, sizeof *ctx);
    if (!ctx)
        return QP_ERR_NO_MEMORY;
    *ctx = (qp_context){.allocator = allocator,
                        .no_word_cache = desc && desc->no_word_cache,
                        .clock_ns = desc ? desc->clock_ns : nullptr,
                        .font_provider = desc ? desc->font_provider : nullptr};
    ctx->resources.older = ctx->resources.newer = &ctx->resources;
    return QP_OK;
}

void qp_context_destroy(qp_context *ctx)
{
    if (!ctx)
        return;
    while (ctx->resources.older != &ctx->resources)
        ctx->resources.older->destroy(ctx->resources.older);
    qp_free(ctx, ctx);
}

const char *qp_context_error(const qp_context *ctx)
{
    return ctx ? ctx->error : "out of memory";
}

const char *qp_version(void)
{
    return QP_VERSION;
}

void qp_context_register(qp_context *ctx, qp_resource *resource, void (*destroy)(qp_resource *self))
{
    *resource =
        (qp_resource){.older = ctx->resources.older, .newer = &ctx->resources, .destroy = destroy};
    resource->older->newer = resource->newer->older = resource;
}

void qp_context_unregister(qp_resource *resource)
{
    if (!resource->older)
        return;
    resource->older->newer = resource->newer;
    resource->newer->older = resource->older;
    resource->older = resource->newer = nullptr;
}

void *qp_alloc(qp_context *ctx, size_t bytes)
{
    void *block = qp_realloc(ctx, nullptr, bytes);
    return block ? memset(block, 0, bytes) : nullptr;
}

void *qp_realloc(qp_context *ctx, void *block, size_t bytes)
{
    void *resized = call_allocator(ctx->allocator, block, bytes ? bytes : 1);
    if (!resized)
        qp_set_error(ctx, "out of memory: cannot allocate %zu bytes", bytes);
    return resized;
}

void qp_free(qp_context *ctx, void *block)
{
    if (block)
        call_allocator(ctx->allocator, block, 0);
}

void qp_set_error(qp_context *ctx, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ctx->error, sizeof ctx->error, format, arguments);
    va_end(arguments);
    ctx->error_count++;
}
