#include "support/gl_trace/texture_io.h"

static const qh_gl_functions *const gl = &qh_gl_driver;

static const qh_gl_pixel_store PACK_PARAMETERS = {
    GL_PIXEL_PACK_BUFFER_BINDING, GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT,
    GL_PACK_SKIP_PIXELS,          GL_PACK_SKIP_ROWS, GL_PACK_SKIP_IMAGES};
static const qh_gl_pixel_store UNPACK_PARAMETERS = {
    GL_PIXEL_UNPACK_BUFFER_BINDING, GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH,
    GL_UNPACK_IMAGE_HEIGHT,         GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_IMAGES};

#define FOR_EACH_PIXEL_PARAMETER(X)                                                                \
    X(alignment) X(row_length) X(image_height) X(skip_pixels) X(skip_rows) X(skip_images)

static qh_gl_pixel_store get_pixel_store(const qh_gl_pixel_store *parameters)
{
#define GET(member) .member = qh_gl_get_integer((GLenum)parameters->member),
    return (qh_gl_pixel_store){GET(buffer) FOR_EACH_PIXEL_PARAMETER(GET)};
#undef GET
}

static void set_pixel_store(const qh_gl_pixel_store *parameters, const qh_gl_pixel_store *store)
{
    gl->BindBuffer(parameters == &PACK_PARAMETERS ? GL_PIXEL_PACK_BUFFER : GL_PIXEL_UNPACK_BUFFER,
                   (GLuint)store->buffer);
#define SET(member) gl->PixelStorei((GLenum)parameters->member, store->member);
    FOR_EACH_PIXEL_PARAMETER(SET)
#undef SET
}

// Returns 0 for a target that holds no atlas, such as a cube map or a buffer texture.
static GLenum get_binding_parameter(GLenum target)
{
    switch (target) {
    case GL_TEXTURE_1D:
        return GL_TEXTURE_BINDING_1D;
    case GL_TEXTURE_1D_ARRAY:
        return GL_TEXTURE_BINDING_1D_ARRAY;
    case GL_TEXTURE_2D:
        return GL_TEXTURE_BINDING_2D;
    case GL_TEXTURE_2D_ARRAY:
        return GL_TEXTURE_BINDING_2D_ARRAY;
    case GL_TEXTURE_RECTANGLE:
        return GL_TEXTURE_BINDING_RECTANGLE;
    case GL_TEXTURE_3D:
        return GL_TEXTURE_BINDING_3D;
    default:
        return 0;
    }
}

// Returns the texture that was bound before.
static GLuint exchange_binding(GLenum target, GLuint texture)
{
    const GLint previous = qh_gl_get_integer(get_binding_parameter(target));
    gl->BindTexture(target, texture);
    return (GLuint)previous;
}

static bool is_accessible(GLenum target, GLuint texture)
{
    return get_binding_parameter(target) && gl->IsTexture(texture);
}

static GLint get_level_parameter(GLenum target, GLint level, GLenum parameter)
{
    GLint value = 0;
    gl->GetTexLevelParameteriv(target, level, parameter, &value);
    return value;
}

static size_t count_components(GLenum format)
{
    switch (format) {
    case GL_RGBA:
    case GL_BGRA:
    case GL_RGBA_INTEGER:
    case GL_BGRA_INTEGER:
        return 4;
    case GL_RGB:
    case GL_BGR:
    case GL_RGB_INTEGER:
    case GL_BGR_INTEGER:
        return 3;
    case GL_RG:
    case GL_RG_INTEGER:
    case GL_LUMINANCE_ALPHA:
        return 2;
    default:
        return 1;
    }
}

static size_t get_pixel_size(const qh_gl_upload *upload)
{
    switch (upload->type) {
    case GL_BYTE:
    case GL_UNSIGNED_BYTE:
        return count_components(upload->format);
    case GL_SHORT:
    case GL_UNSIGNED_SHORT:
    case GL_HALF_FLOAT:
        return 2 * count_components(upload->format);
    case GL_INT:
    case GL_UNSIGNED_INT:
    case GL_FLOAT:
        return 4 * count_components(upload->format);
    case GL_UNSIGNED_BYTE_3_3_2:
    case GL_UNSIGNED_BYTE_2_3_3_REV:
        return 1;
    case GL_UNSIGNED_SHORT_5_6_5:
    case GL_UNSIGNED_SHORT_5_6_5_REV:
    case GL_UNSIGNED_SHORT_4_4_4_4:
    case GL_UNSIGNED_SHORT_4_4_4_4_REV:
    case GL_UNSIGNED_SHORT_5_5_5_1:
    case GL_UNSIGNED_SHORT_1_5_5_5_REV:
        return 2;
    default:
        return 4;
    }
}

size_t qh_gl_upload_get_byte_count(const qh_gl_upload *upload)
{
    if (upload->width <= 0 || upload->height <= 0 || upload->depth <= 0)
        return 0;
    return (size_t)upload->width * (size_t)upload->height * (size_t)upload->depth *
           get_pixel_size(upload);
}

// Returns the distance from `upload->pixels` to the end of the last texel that GL reads.
static size_t compute_source_size(const qh_gl_upload *upload, const qh_gl_pixel_store *store)
{
    const size_t pixel_size = get_pixel_size(upload), alignment = (size_t)store->alignment;
    const size_t row_length = (size_t)(store->row_length ? store->row_length : upload->width);
    const size_t row_stride = (row_length * pixel_size + alignment - 1) / alignment * alignment;
    size_t last_row = (size_t)store->skip_rows + (size_t)upload->height - 1;
    if (upload->dimension_count == 3)
        last_row += ((size_t)store->skip_images + (size_t)upload->depth - 1) *
                    (size_t)(store->image_height ? store->image_height : upload->height);
    return last_row * row_stride +
           ((size_t)store->skip_pixels + (size_t)upload->width) * pixel_size;
}

qh_gl_saved_upload qh_gl_upload_save(const qh_gl_upload *upload)
{
    qh_gl_saved_upload saved = {*upload, get_pixel_store(&UNPACK_PARAMETERS)};
    if (!upload->texture && get_binding_parameter(upload->target))
        saved.upload.texture = (GLuint)qh_gl_get_integer(get_binding_parameter(upload->target));
    const size_t size = compute_source_size(upload, &saved.store);
    void *copy = qh_alloc(size, 1);
    if (saved.store.buffer)
        gl->GetBufferSubData(GL_PIXEL_UNPACK_BUFFER, (GLintptr)upload->pixels, (GLsizeiptr)size,
                             copy);
    else
        memcpy(copy, upload->pixels, size);
    saved.upload.pixels = copy;
    saved.store.buffer = 0;
    return saved;
}

static void write_texels(const qh_gl_upload *u)
{
    if (u->x + u->width > get_level_parameter(u->target, u->level, GL_TEXTURE_WIDTH) ||
        u->y + u->height > get_level_parameter(u->target, u->level, GL_TEXTURE_HEIGHT) ||
        u->z + u->depth > get_level_parameter(u->target, u->level, GL_TEXTURE_DEPTH))
        return;
    if (u->dimension_count == 1)
        gl->TexSubImage1D(u->target, u->level, u->x, u->width, u->format, u->type, u->pixels);
    else if (u->dimension_count == 2)
        gl->TexSubImage2D(u->target, u->level, u->x, u->y, u->width, u->height, u->format, u->type,
                          u->pixels);
    else
        gl->TexSubImage3D(u->target, u->level, u->x, u->y, u->z, u->width, u->height, u->depth,
                          u->format, u->type, u->pixels);
}

void qh_gl_saved_upload_apply(const qh_gl_saved_upload *saved)
{
    const qh_gl_upload *upload = &saved->upload;
    if (!is_accessible(upload->target, upload->texture))
        return;
    const GLuint bound_texture = exchange_binding(upload->target, upload->texture);
    const qh_gl_pixel_store store = get_pixel_store(&UNPACK_PARAMETERS);
    set_pixel_store(&UNPACK_PARAMETERS, &saved->store);
    write_texels(upload);
    set_pixel_store(&UNPACK_PARAMETERS, &store);
    gl->BindTexture(upload->target, bound_texture);
}

void qh_gl_saved_upload_free(qh_gl_saved_upload *saved)
{
    free((void *)saved->upload.pixels);
}

// The bits of each channel of a texel. `gray` is luminance or intensity.
typedef struct texel_bits {
    GLint red, green, blue, alpha, gray, depth;
} texel_bits;

static texel_bits get_texel_bits(GLenum target)
{
    texel_bits bits = {.red = get_level_parameter(target, 0, GL_TEXTURE_RED_SIZE),
                       .green = get_level_parameter(target, 0, GL_TEXTURE_GREEN_SIZE),
                       .blue = get_level_parameter(target, 0, GL_TEXTURE_BLUE_SIZE),
                       .alpha = get_level_parameter(target, 0, GL_TEXTURE_ALPHA_SIZE),
                       .depth = get_level_parameter(target, 0, GL_TEXTURE_DEPTH_SIZE)};
    if (qh_gl_get_integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT)
        bits.gray = get_level_parameter(target, 0, GL_TEXTURE_LUMINANCE_SIZE) +
                    get_level_parameter(target, 0, GL_TEXTURE_INTENSITY_SIZE);
    return bits;
}

static uint64_t measure_bound_texture(GLenum target)
{
    const texel_bits bits = get_texel_bits(target);
    const int texel_size =
        (bits.red + bits.green + bits.blue + bits.alpha + bits.gray + bits.depth + 7) / 8;
    uint64_t byte_count = 0;
    for (GLint level = 0;; level++) {
        const GLint width = get_level_parameter(target, level, GL_TEXTURE_WIDTH);
        const GLint height = get_level_parameter(target, level, GL_TEXTURE_HEIGHT);
        if (width && get_level_parameter(target, level, GL_TEXTURE_COMPRESSED))
            byte_count +=
                (uint64_t)get_level_parameter(target, level, GL_TEXTURE_COMPRESSED_IMAGE_SIZE);
        else
            byte_count += (uint64_t)width * (uint64_t)height * (uint64_t)texel_size *
                          (uint64_t)get_level_parameter(target, level, GL_TEXTURE_DEPTH);
        // A query of a level that cannot exist would raise a GL error.
        if ((width <= 1 && height <= 1) || target == GL_TEXTURE_RECTANGLE)
            return byte_count;
    }
}

uint64_t qh_gl_texture_measure_bytes(const qh_gl_object *texture)
{
    if (!is_accessible(texture->target, texture->name))
        return 0;
    const GLuint bound_texture = exchange_binding(texture->target, texture->name);
    const uint64_t byte_count = measure_bound_texture(texture->target);
    gl->BindTexture(texture->target, bound_texture);
    return byte_count;
}

// glGetTexImage() returns luminance in the red channel, and ignores the texture's swizzle.
static qp_color convert_texel(qp_color texel, const texel_bits *bits)
{
    if (bits->green)
        return texel;
    if (bits->gray && bits->alpha)
        return (qp_color){texel.r, texel.r, texel.r, texel.a};
    return (qp_color){255, 255, 255, bits->alpha ? texel.a : texel.r};
}

static bool read_bound_texture(const qh_gl_object *texture, qh_gl_texture_images *images,
                               qh_error *error)
{
    const GLenum target = texture->target;
    const GLint width = get_level_parameter(target, 0, GL_TEXTURE_WIDTH);
    const GLint height = get_level_parameter(target, 0, GL_TEXTURE_HEIGHT);
    const GLint layer_count = get_level_parameter(target, 0, GL_TEXTURE_DEPTH);
    const GLint type = get_level_parameter(target, 0, GL_TEXTURE_RED_TYPE);
    const texel_bits bits = get_texel_bits(target);
    if (!width || !height || bits.depth)
        return true;

    const size_t layer_size = (size_t)width * (size_t)height;
    qp_color *texels = qh_alloc(layer_size * (size_t)layer_count, sizeof *texels);
    gl->GetTexImage(target, 0,
                    type == GL_INT || type == GL_UNSIGNED_INT ? GL_RGBA_INTEGER : GL_RGBA,
                    GL_UNSIGNED_BYTE, texels);
    bool succeeded = true;
    for (int layer = 0; layer < layer_count; layer++) {
        qh_image image;
        succeeded = qh_image_create(&image, width, height, QH_ALPHA_STRAIGHT, error);
        if (!succeeded)
            break;
        for (size_t i = 0; i < layer_size; i++)
            image.pixels[i] = convert_texel(texels[(size_t)layer * layer_size + i], &bits);
        *qh_array_push(images) = (qh_gl_texture_image){texture->name, layer, image};
    }
    free(texels);
    return succeeded;
}

bool qh_gl_texture_read_layers(const qh_gl_object *texture, qh_gl_texture_images *images,
                               qh_error *error)
{
    if (!is_accessible(texture->target, texture->name))
        return true;
    const GLuint bound_texture = exchange_binding(texture->target, texture->name);
    const qh_gl_pixel_store store = get_pixel_store(&PACK_PARAMETERS);
    set_pixel_store(&PACK_PARAMETERS, &(qh_gl_pixel_store){.alignment = 4});
    const bool succeeded = read_bound_texture(texture, images, error);
    set_pixel_store(&PACK_PARAMETERS, &store);
    gl->BindTexture(texture->target, bound_texture);
    return succeeded;
}
