#include "cli/options.h"

#include "compare/compare.h"
#include "scene/scene_data.h"

static_assert(QH_OPTION_COUNT <= QH_MAX_OPTIONS);

static const qh_option_spec OPTION_SPECS[QH_OPTION_COUNT] = {
    [QH_OPTION_OUTPUT] = {"output", "FILE", "the file to write", .short_name = 'o'},
    [QH_OPTION_TEXT] = {"text", "TEXT", "render this text instead of a scene", .allow_empty = true},
    [QH_OPTION_FONT] = {"font", "FONT",
                        .help = "the font to draw with: a path, a file name or a family"},
    [QH_OPTION_SIZE] = {"size", "PX", "pixels per em (default 16, or a baked font's own)",
                        .min = QH_MIN_SIZE_PX, .max = QP_MAX_SIZE_PX, .allow_fraction = true},
    [QH_OPTION_BITMAP] = {"bitmap", "PX", "the page size (default: the smallest that fits)",
                          .min = QP_MIN_PAGE_PX, .max = QP_MAX_PAGE_PX},
    [QH_OPTION_CHARS] = {"chars", "TEXT", .help = "bake these characters"},
    [QH_OPTION_CHARS_FILE] = {"chars-file", "FILE",
                              .help = "bake the characters in this UTF-8 file"},
    [QH_OPTION_RANGES] = {"ranges", "LIST",
                          .help = "bake these code points, as in 32-126,U+400-U+4FF"},
    [QH_OPTION_INDEX] = {"index", "N", "the index of the face in a collection", .max = INT32_MAX},
    [QH_OPTION_STRETCH] = {"stretch", "FACTOR", "multiply glyph widths by this factor",
                           .min = 1 / (double)QP_MAX_STRETCH, .max = QP_MAX_STRETCH,
                           .allow_fraction = true},
    [QH_OPTION_SLANT] = {"slant", "DEGREES", "slant glyphs to the right by this angle",
                         .min = -QP_MAX_SLANT_DEG, .max = QP_MAX_SLANT_DEG, .allow_fraction = true},
    [QH_OPTION_PREVIEW] = {"preview", "FILE.png", .help = "also write an image of the pages"},
    [QH_OPTION_STATS] = {"stats", "FILE.json",
                         .help = "write the counters, totaled over all frames"},
    [QH_OPTION_DUMP_ATLAS] = {"dump-atlas", "DIR",
                              .help = "write the atlas's pages with their slots outlined"},
    [QH_OPTION_FRAME] = {"frame", "N", "the frame to capture, counted from 1 (default 1)", .min = 1,
                         .max = 1e6},
    [QH_OPTION_GOLDEN] = {"golden", "FILE.png", .help = "compare the frame with this golden"},
    [QH_OPTION_OUT] = {"out", "DIR",
                       .help = "the output directory (default " QH_DEFAULT_OUTPUT_DIRECTORY ")"},
    [QH_OPTION_SUITE] = {"suite", "DIR", .help = "the directory that test names are relative to"},
    [QH_OPTION_SEED] = {"seed", "N", "the seed of the random history (default 0)",
                        .max = UINT32_MAX},
    [QH_OPTION_LIST] = {"list", .help = "print the names of the checks, and run none"},
    [QH_OPTION_KNOWN_FAILURES] = {"known-failures", "FILE",
                                  .help = "the failures to expect, each with a reason and bounds"},
    [QH_OPTION_UPDATE_KNOWN_FAILURES] = {"update-known-failures",
                                         .help = "write the failures of this run to that file"},
    [QH_OPTION_FAULTS] = {"faults", .help = "inject renderer faults; fail if no scene detects one"},
    [QH_OPTION_NO_LAW] = {"no-law", .help = "skip the atlas invariance check"},
    [QH_OPTION_JOBS] = {"jobs", "N", "the number of worker processes (default: one per core)",
                        .min = 1, .max = 512, .short_name = 'j'},
    [QH_OPTION_SHARD] = {"shard", "K/N", .help = "run only the Kth of N shards of the suite"},
    [QH_OPTION_REPEAT] = {"repeat", "N", "draw each scene in N processes; fail if they differ",
                          .min = 1, .max = 10000},
    [QH_OPTION_VARIANT] = {"variant", "NAME",
                           .help = "use the goldens of this variant, TEST@NAME.png"},
    [QH_OPTION_TIMEOUT] = {"timeout", "SECONDS",
                           "the limit for a scene (default 120), a check (20) or a frame (20)",
                           .min = 0.01, .max = 1e6, .allow_fraction = true},
    [QH_OPTION_CTEST] = {"ctest", .help = "act as a test that quadproof's CMake functions added"},
    [QH_OPTION_FOR_RENDERER] = {"for-renderer",
                                .help = "write renderer-specific goldens, NAME@RENDERER.png"},
    [QH_OPTION_PRUNE] = {"prune", .help = "also remove the goldens that belong to no test"},
    [QH_OPTION_TOLERANCE] = {"tolerance", "N", "allow this delta in every channel of every pixel",
                             .max = 254},
    [QH_OPTION_ALLOW] = {"allow", "antialiasing", "accept the edge noise of another rasterizer",
                         .get_enum_name = qh_get_allowance_name},
    [QH_OPTION_IGNORE] = {"ignore", "X,Y,W,H", "do not compare this rectangle (repeatable)",
                          .is_repeatable = true},
    [QH_OPTION_OUTLIERS] = {"outliers", "N", "allow this many pixels to exceed the tolerance",
                            .max = QH_MAX_IMAGE_PIXELS},
    [QH_OPTION_IGNORE_ALPHA] = {"ignore-alpha",
                                .help = "compare the images as if they were opaque"},
    [QH_OPTION_JSON] = {"json", .help = "print the result as JSON"},
};

qh_option_table qh_build_option_table(qh_option_set selected, const qh_option_spec *settings_specs,
                                      qh_option_spec specs[static QH_OPTION_COUNT])
{
    for (qh_option option = 0; option < QH_OPTION_COUNT; option++) {
        const qh_option_spec *table = OPTION_SPECS[option].name ? OPTION_SPECS : settings_specs;
        specs[option] = selected >> option & 1 ? table[option] : (qh_option_spec){};
    }
    return (qh_option_table){specs, QH_OPTION_COUNT};
}

const char *qh_arguments_get_output_directory(const qh_command_line *arguments)
{
    const char *directory = arguments->texts[QH_OPTION_OUT];
    return directory ? directory : QH_DEFAULT_OUTPUT_DIRECTORY;
}

bool qh_arguments_has_output_operand(const qh_command_line *arguments)
{
    char *output_path = realpath(qh_arguments_get_output_directory(arguments), nullptr);
    bool found = false;
    for (size_t i = 0; output_path && !found && i < arguments->operand_count; i++) {
        char *path = realpath(arguments->operands[i], nullptr);
        found = path && strcmp(path, output_path) == 0;
        free(path);
    }
    free(output_path);
    return found;
}
