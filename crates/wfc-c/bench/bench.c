// The C side of `cargo xtask bench --suite bindings`, which says what the arguments and output are.

#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "wfc.h"

static void check(bool holds) {
    if (!holds) {
        fprintf(stderr, "failed: %s\n", wfc_last_error());
        exit(1);
    }
}

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
    check(argc == 6);
    const char *path = argv[1], *subset = argv[2], *wrap = argv[3];
    int side = atoi(argv[4]), maps = atoi(argv[5]);

    static uint8_t bytes[1 << 20];
    char options[256];
    FILE *file = fopen(path, "rb");
    check(file != NULL);
    WfcFile rules = {path, bytes, fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    WfcModel *model;
    snprintf(options, sizeof options, "{\"subset\": \"%s\"}", subset);
    check(wfc_model_load(path, &rules, 1, *subset ? options : NULL, &model) == WFC_STATUS_OK);

    size_t count = (size_t)side * (size_t)side;
    int32_t *cells = calloc(count, sizeof *cells);
    check(cells != NULL);
    double started = 0;
    for (int seed = 0; seed <= maps; seed++) {
        WfcLevel *level;
        snprintf(options, sizeof options, "{\"size\": [%d, %d], \"seed\": %d, \"wrap\": %s}", side, side, seed, wrap);
        check(wfc_generate(model, options, &level) == WFC_STATUS_OK);
        check(wfc_level_cells(level, 0, cells, count) == WFC_STATUS_OK);
        wfc_level_free(level);
        started = seed == 0 ? now_ms() : started;
    }
    double ms = (now_ms() - started) / maps;

    long long sum = 0;
    for (size_t cell = 0; cell < count; cell++) {
        sum += cells[cell];
    }
    printf("[%f, %lld]\n", ms, sum);
    free(cells);
    wfc_model_free(model);
    return 0;
}
