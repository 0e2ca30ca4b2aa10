#include "scene/text_segments.h"

#include "scene/fonts.h"
#include "scene/loader.h"
#include "scene/text_file.h"

#include <ctype.h>
#include <string.h>

typedef struct text_segment {
    const char *utf8;
    size_t byte_count;
    const char *encoding;
    qp_span style;
} text_segment;

static bool read_inline_text(qh_reader *reader, const qh_node *node, const qh_field *field,
                             void *out)
{
    if (node->kind != QH_NODE_SCALAR)
        return qh_reject_type(reader, node, field->key, "a string");
    text_segment *segment = out;
    segment->utf8 = node->text;
    segment->byte_count = node->count;
    return true;
}

static bool read_file_text(qh_reader *reader, const qh_node *node, const qh_field *, void *out)
{
    text_segment *segment = out;
    qh_bytes bytes = {};
    const bool ok = qh_read_text_file(reader, node, segment->encoding, &bytes);
    segment->utf8 = bytes.data;
    segment->byte_count = bytes.count;
    return ok;
}

// The `bytes` key exists because YAML cannot hold invalid UTF-8, which a renderer test may need.
static bool read_hex_bytes(qh_reader *reader, const qh_node *node, const qh_field *field, void *out)
{
    text_segment *segment = out;
    const char *hex = nullptr;
    if (!qh_read_string(reader, node, field, &hex))
        return false;
    char *bytes = qh_loader_alloc(reader, node, node->count / 2 + 1, 1);
    for (segment->utf8 = bytes; bytes && *hex; hex += 2 + strspn(hex + 2, " \n")) {
        if (!isxdigit((unsigned char)hex[0]) || !isxdigit((unsigned char)hex[1]))
            return qh_reject_type(reader, node, field->key,
                                  "pairs of hex digits, as in \"61 e4 62\"");
        bytes[segment->byte_count++] = (char)strtoul((char[]){hex[0], hex[1], '\0'}, nullptr, 16);
    }
    return bytes != nullptr;
}

static bool read_span_color(qh_reader *reader, const qh_node *node, const qh_field *field,
                            void *out)
{
    qp_color *color = out;
    const bool ok = qh_read_color(reader, node, field, color);
    // An all-zero span color means "inherit" to the library, so a transparent one must be nonzero.
    if (color->a == 0)
        color->r = 1;
    return ok;
}

static const qh_field inline_box_fields[] = {
    {"width", qh_read_float, offsetof(qp_inline_box_size, width_px), .min = 0.001,
     .max = QP_MAX_LENGTH_PX, .required = true},
    {"ascent", qh_read_float, offsetof(qp_inline_box_size, ascent_px), .max = QP_MAX_LENGTH_PX},
    {"descent", qh_read_float, offsetof(qp_inline_box_size, descent_px), .max = QP_MAX_LENGTH_PX},
    {},
};

static bool read_inline_box(qh_reader *reader, const qh_node *node, const qh_field *field,
                            void *out)
{
    text_segment *segment = out;
    segment->utf8 = QP_INLINE_BOX_UTF8;
    segment->byte_count = strlen(QP_INLINE_BOX_UTF8);
    return qh_read_fields(reader, node, field->key, inline_box_fields, &segment->style.inline_box);
}

#define STYLE_MEMBER(member) .offset = offsetof(text_segment, style.member)

static const qh_field segment_fields[] = {
    {"encoding", qh_read_string, .offset = offsetof(text_segment, encoding)},
    {"text", .read = read_inline_text},
    {"file", .read = read_file_text},
    {"bytes", .read = read_hex_bytes},
    {"inline_box", .read = read_inline_box},
    {"font", qh_read_font_name, STYLE_MEMBER(font)},
    {"size", qh_read_float, STYLE_MEMBER(size_px), QH_FONT_SIZE_RANGE},
    {"color", read_span_color, STYLE_MEMBER(color)},
    {"background", qh_read_color, STYLE_MEMBER(background)},
    {"underline", qh_read_bool, STYLE_MEMBER(underline)},
    {"strike_through", qh_read_bool, STYLE_MEMBER(strike_through)},
    {},
};

static bool read_segment(qh_reader *reader, const qh_node *node, text_segment *out)
{
    if (node->kind != QH_NODE_MAP)
        return read_inline_text(reader, node, &(qh_field){.key = "text"}, out);
    const int source_count = qh_node_has_key(node, "text") + qh_node_has_key(node, "file") +
                             qh_node_has_key(node, "bytes") + qh_node_has_key(node, "inline_box");
    if (source_count <= 1 && !qh_read_fields(reader, node, "a text segment", segment_fields, out))
        return false;
    return source_count == 1 ||
           qh_reject_node(
               reader, node,
               "a text segment requires exactly one of text, file, bytes and inline_box");
}

static bool has_style(const text_segment *segment)
{
    const qp_span *style = &segment->style;
    return segment->byte_count > 0 && (style->font || style->size_px > 0 || style->color.r ||
                                       style->color.a || style->background.a || style->underline ||
                                       style->strike_through || style->inline_box.width_px > 0);
}

static bool concatenate_segments(qh_reader *reader, const qh_node *node,
                                 const text_segment *segments, size_t segment_count, qp_text *text)
{
    size_t total_bytes = 0;
    for (size_t i = 0; i < segment_count; i++)
        total_bytes += segments[i].byte_count;
    if (total_bytes > QP_MAX_TEXT_BYTES)
        return qh_reject_node(reader, node, "text: %zu bytes exceed the limit of %d", total_bytes,
                              QP_MAX_TEXT_BYTES);
    if (segment_count == 1) {
        text->utf8 = segments->utf8;
        text->end = segments->utf8 + total_bytes;
        return true;
    }
    char *end = qh_loader_alloc(reader, node, total_bytes + 1, 1);
    text->utf8 = end;
    for (size_t i = 0; end && i < segment_count; i++)
        if (segments[i].utf8)
            end = mempcpy(end, segments[i].utf8, segments[i].byte_count);
    text->end = end;
    return end != nullptr;
}

static bool build_spans(qh_reader *reader, const qh_node *node, const text_segment *segments,
                        size_t segment_count, qp_text *text)
{
    text->span_count = 0;
    for (size_t i = 0; i < segment_count; i++)
        text->span_count += has_style(&segments[i]);
    if (text->span_count == 0)
        return true;
    qp_span *span = qh_loader_alloc(reader, node, text->span_count, sizeof *span);
    text->spans = span;
    for (size_t i = 0, start = 0; span && i < segment_count; start += segments[i++].byte_count) {
        if (!has_style(&segments[i]))
            continue;
        *span = segments[i].style;
        span->start = start;
        span++->end = start + segments[i].byte_count;
    }
    return span != nullptr;
}

bool qh_read_text_segments(qh_reader *reader, const qh_node *node, qp_span default_style,
                           qp_text *text)
{
    const bool is_list = node->kind == QH_NODE_LIST;
    const size_t segment_count = is_list ? node->count : 1;
    text_segment *segments = qh_alloc(segment_count, sizeof *segments);
    bool ok = true;
    for (size_t i = 0; ok && i < segment_count; i++) {
        segments[i].style = default_style;
        ok = read_segment(reader, is_list ? &node->children[i] : node, &segments[i]);
    }
    ok = ok && concatenate_segments(reader, node, segments, segment_count, text) &&
         build_spans(reader, node, segments, segment_count, text);
    free(segments);
    return ok;
}
