// generate-scenes DIRECTORY FIRST_SEED COUNT writes COUNT random scenes, as DIRECTORY/SEED.yaml.
#include "scene_generator.h"

#include <stdio.h>
#include <stdlib.h>

static bool parse_integer(const char *text, uint64_t *value)
{
    char *end = nullptr;
    *value = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && !*end;
}

int main(int argc, char **argv)
{
    uint64_t first_seed = 0, scene_count = 0;
    qh_error error = {"usage: generate-scenes DIRECTORY FIRST_SEED COUNT"};
    if (argc == 4 && parse_integer(argv[2], &first_seed) && parse_integer(argv[3], &scene_count) &&
        write_generated_scenes(argv[1], first_seed, scene_count, &error))
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 2;
}
