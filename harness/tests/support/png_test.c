// Tests reading and writing PNG files.
#include "support/files.h"
#include "support/image/png_file.h"
#include "test_fixture.h"

#include <png.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

// Returns an image with every valid pair of a premultiplied channel and its alpha.
static qh_image create_all_pixels_image(void)
{
    qh_image image;
    assert_succeeds(qh_image_create(&image, 256, 256, QH_ALPHA_PREMULTIPLIED, &error));
    for (int alpha = 0; alpha < 256; alpha++)
        for (int x = 0; x < 256; x++)
            qh_image_get_row(&image, alpha)[x] =
                (qp_color){(uint8_t)(x < alpha ? x : alpha), 0, (uint8_t)alpha, (uint8_t)alpha};
    return image;
}

static void premultiplied_pixels_round_trip(void **)
{
    qh_image written = create_all_pixels_image(), read;
    assert_succeeds(qh_png_write("new directory/a.png", &written, &error));
    assert_succeeds(qh_png_read("new directory/a.png", &read, &error));
    for (size_t i = 0; i < qh_image_get_pixel_count(&written); i++) {
        const qp_color premultiplied = qh_premultiply_color(read.pixels[i]);
        assert_memory_equal(&premultiplied, &written.pixels[i], sizeof premultiplied);
    }
    qh_image_free(&written);
    qh_image_free(&read);
}

static void metadata_round_trips(void **)
{
    qh_metadata written = {}, read;
    qh_metadata_add(&written, "font", "Noto Sans 日本語\nsecond line");
    qh_metadata_add(&written, "empty", "");
    qh_image image = create_all_pixels_image();
    assert_succeeds(qh_png_write_with_metadata("a.png", &image, &written, &error));
    qh_image_free(&image);
    assert_succeeds(qh_png_read_with_metadata("a.png", &image, &read, &error));
    assert_int_equal(read.count, 2);
    assert_string_equal(qh_metadata_find(&read, "font"), written.items[0].value);
    assert_string_equal(qh_metadata_find(&read, "empty"), "");
    assert_null(qh_metadata_find(&read, "absent"));
    qh_image_free(&image);
    qh_metadata_free(&written);
    qh_metadata_free(&read);
}

static void rounds_16_bits_and_ignores_gamma(void **)
{
    // libpng tags a 16-bit file from its simplified API as linear.
    png_image header = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_LINEAR_Y};
    assert_true(
        png_image_write_to_file(&header, "a.png", 0, (uint16_t[]){0x8080, 0x00ff}, 0, nullptr));
    qh_image image;
    assert_succeeds(qh_png_read("a.png", &image, &error));
    assert_memory_equal(image.pixels, ((qp_color[]){{128, 128, 128, 255}, {1, 1, 1, 255}}), 8);
    qh_image_free(&image);
}

static void adds_alpha_to_rgb(void **)
{
    png_image header = {
        .version = PNG_IMAGE_VERSION, .width = 3, .height = 2, .format = PNG_FORMAT_RGB};
    const uint8_t channels[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17};
    assert_true(png_image_write_to_file(&header, "a.png", 0, channels, 0, nullptr));
    qh_image image;
    assert_succeeds(qh_png_read("a.png", &image, &error));
    for (size_t i = 0; i < qh_image_get_pixel_count(&image); i++) {
        const qp_color expected = {channels[3 * i], channels[3 * i + 1], channels[3 * i + 2], 255};
        assert_memory_equal(&image.pixels[i], &expected, sizeof expected);
    }
    qh_image_free(&image);
}

static void read_errors_name_the_file_and_the_cause(void **)
{
    qh_image image = create_all_pixels_image();
    assert_succeeds(qh_png_write("a.png", &image, &error));
    qh_image_free(&image);
    qh_bytes bytes;
    assert_succeeds(qh_read_file("a.png", 1 << 20, &bytes, &error));

    write_bytes("short.png", bytes.data, bytes.count - 1);
    assert_fails_with(qh_png_read("short.png", &image, &error), "the file is truncated");
    bytes.data[bytes.count / 2] ^= 1;
    write_bytes("flipped.png", bytes.data, bytes.count);
    assert_fails_with(qh_png_read("flipped.png", &image, &error),
                      "flipped.png: cannot read as a PNG");
    assert_fails_with(qh_png_read("absent.png", &image, &error),
                      "absent.png: cannot read: No such");
    assert_fails_with(qh_image_create(&image, 60000, 60000, QH_ALPHA_STRAIGHT, &error), "limit");
    free(bytes.data);
}

// Writes `original` with `size` bytes of `replacement` in the position of its IEND chunk.
static bool is_intact_with_ending(const qh_bytes *original, const char *replacement, size_t size)
{
    constexpr size_t iend_size = 12;
    const size_t kept_size = original->count - iend_size;
    char *edited = qh_alloc(kept_size + size, 1);
    memcpy(edited, original->data, kept_size);
    memcpy(edited + kept_size, replacement, size);
    write_bytes("edited.png", edited, kept_size + size);
    free(edited);
    return qh_png_is_intact("edited.png", &(int){}, &(int){});
}

#define IEND "\0\0\0\0IEND\xae\x42\x60\x82"
#define assert_ending_result(bytes, ending, expected)                                              \
    assert_int_equal(is_intact_with_ending(bytes, ending, sizeof(ending) - 1), expected)

static void integrity_check_covers_the_chunks_that_it_does_not_decode(void **)
{
    qh_image image;
    assert_succeeds(qh_image_create(&image, 300, 400, QH_ALPHA_STRAIGHT, &error));
    for (uint32_t i = 0; i < qh_image_get_pixel_count(&image); i++)
        image.pixels[i] = (qp_color){(uint8_t)(i * i >> 9), 0, 0, 255};
    assert_succeeds(qh_png_write("a.png", &image, &error));
    qh_image_free(&image);
    int width = 0, height = 0;
    assert_true(qh_png_is_intact("a.png", &width, &height));
    assert_true(width == 300 && height == 400);

    qh_bytes bytes;
    assert_succeeds(qh_read_file("a.png", 1 << 20, &bytes, &error));
    assert_ending_result(&bytes, IEND, true);
    assert_ending_result(&bytes, "\0\0\0\0abCd\x78\x06\xe9\xb3" IEND, true);
    assert_ending_result(&bytes, "", false);
    assert_ending_result(&bytes, "\0\0\0\0IEND\xae\x42\x60", false);
    assert_ending_result(&bytes, "\0\0\0\0abCd\0\0\0\0" IEND, false);
    assert_ending_result(&bytes, "\0\0\0\0AbCd\xd8\x34\x46\x8d" IEND, false);
    for (size_t offset = 0; offset < bytes.count; offset += bytes.count / 50) {
        bytes.data[offset] ^= 1;
        assert_ending_result(&bytes, IEND, false);
        bytes.data[offset] ^= 1;
    }
    free(bytes.data);
}

static void failed_write_keeps_the_old_file_and_removes_the_temporary(void **)
{
    write_text("out/a.png", "old");
    qh_image image = create_all_pixels_image();
    struct rlimit old_limit;
    getrlimit(RLIMIT_FSIZE, &old_limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, old_limit.rlim_max});
    qh_error write_error;
    const bool written = qh_png_write("out/a.png", &image, &write_error);
    setrlimit(RLIMIT_FSIZE, &old_limit);
    qh_image_free(&image);
    assert_false(written);
    assert_contains(write_error.message, "a.png: cannot write");

    qh_bytes bytes;
    assert_succeeds(qh_read_file("out/a.png", 100, &bytes, &error));
    assert_string_equal(bytes.data, "old");
    free(bytes.data);
    assert_int_equal(unlink("out/a.png"), 0);
    assert_int_equal(rmdir("out"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        temp_directory_test(premultiplied_pixels_round_trip),
        temp_directory_test(metadata_round_trips),
        temp_directory_test(rounds_16_bits_and_ignores_gamma),
        temp_directory_test(adds_alpha_to_rgb),
        temp_directory_test(read_errors_name_the_file_and_the_cause),
        temp_directory_test(integrity_check_covers_the_chunks_that_it_does_not_decode),
        temp_directory_test(failed_write_keeps_the_old_file_and_removes_the_temporary),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
