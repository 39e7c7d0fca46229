// Uses the C ABI as a game would, in a folder that `expected` has filled.

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "wfc.h"

#define CHECK(condition) check((condition), #condition, __LINE__)
#define OK(call) CHECK((call) == WFC_STATUS_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(wfc_last_error(), (words)))

enum { WIDTH = 40, HEIGHT = 24, CELLS = WIDTH * HEIGHT, THREADS = 4 };
static const char *const MAP = "{\"size\": [40, 24], \"seed\": 7, \"pins\": [[[20, 12], \"cottage\"]]}";

static void check(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nlast error: %s\n", line, condition, wfc_last_error());
        exit(1);
    }
}

// The bytes end in a zero that the length leaves out.
static WfcFile read_file(const char *name) {
    FILE *file = fopen(name, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    size_t length = (size_t)ftell(file);
    rewind(file);
    uint8_t *bytes = calloc(length + 1, 1);
    CHECK(bytes && fread(bytes, 1, length, file) == length);
    fclose(file);
    return (WfcFile){name, bytes, length};
}

static WfcModel *load(const char *name, const char *options) {
    WfcFile file = read_file(name);
    WfcModel *model;
    OK(wfc_model_load(name, &file, 1, options, &model));
    free((void *)file.bytes);
    return model;
}

// The level exports the bytes of the command's file.
static void check_export(const WfcLevel *level, const char *name) {
    WfcExport *exported;
    WfcFile own, expected = read_file(name);
    size_t count;
    OK(wfc_level_export(level, name, &exported));
    OK(wfc_export_count(exported, &count));
    OK(wfc_export_file(exported, 0, &own));
    CHECK(count == 1 && strcmp(own.name, name) == 0);
    CHECK(own.length == expected.length && memcmp(own.bytes, expected.bytes, own.length) == 0);
    FAILS(wfc_export_file(exported, 1, &own), WFC_STATUS_INVALID, "no file 1");
    wfc_export_free(exported);
    free((void *)expected.bytes);
}

// The cells stand for the names in the command's CSV.
static void check_cells(const WfcModel *model, const int32_t *cells, const char *csv) {
    WfcFile expected = read_file(csv);
    char *name = strtok((char *)expected.bytes, ",\r\n");
    for (size_t cell = 0; cell < CELLS; cell++, name = strtok(NULL, ",\r\n")) {
        WfcTile tile;
        OK(wfc_model_tile(model, 0, (size_t)cells[cell], &tile));
        CHECK(name && strcmp(tile.name, name) == 0);
    }
    CHECK(name == NULL);
    free((void *)expected.bytes);
}

static void maps_and_repairs_are_the_commands(const WfcModel *model) {
    WfcLevel *level, *rolled, *mended;
    WfcLevelInfo info;
    int32_t cells[CELLS];
    OK(wfc_generate(model, MAP, &level));
    OK(wfc_level_info(level, &info));
    CHECK(info.seed == 7 && info.size.width == WIDTH && info.size.height == HEIGHT && info.size.depth == 1);
    OK(wfc_level_cells(level, 0, cells, CELLS));
    check_cells(model, cells, "map.csv");
    check_export(level, "map.json");

    OK(wfc_level_repair(level, NULL, 0, "{\"region\": [4, 4, 12, 8], \"seed\": 2}", &rolled));
    check_export(rolled, "rolled.csv");

    cells[100] = WFC_OPEN;
    OK(wfc_level_repair(level, cells, CELLS, NULL, &mended));
    OK(wfc_level_cells(mended, 0, cells, CELLS));
    CHECK(cells[100] != WFC_OPEN);
    wfc_level_free(mended);
    wfc_level_free(rolled);
    wfc_level_free(level);
}

static void stepping_gives_the_same_map(const WfcModel *model) {
    WfcSolve *solve;
    WfcLevel *level;
    WfcProgress progress;
    int32_t cells[CELLS];
    OK(wfc_solve_new(model, MAP, &solve));
    OK(wfc_solve_advance(solve, 10, &progress));
    OK(wfc_solve_cells(solve, cells, CELLS));
    CHECK(!progress.done && progress.decided < 0.5 && cells[0] == WFC_OPEN);
    CHECK(wfc_solve_level(solve, &level) == WFC_STATUS_INVALID && level == NULL);
    while (!progress.done) {
        OK(wfc_solve_advance(solve, 50, &progress));
    }
    OK(wfc_solve_cells(solve, cells, CELLS));
    check_cells(model, cells, "map.csv");
    OK(wfc_solve_level(solve, &level));
    wfc_solve_free(solve);
    check_export(level, "map.json");
    wfc_level_free(level);
}

static void *take_chunk(void *world) {
    WfcLevel *chunk;
    OK(wfc_world_chunk(world, -2, 1, 0, &chunk));
    check_export(chunk, "chunk.csv");
    wfc_level_free(chunk);
    return NULL;
}

static void chunks_come_from_any_thread(const WfcModel *model) {
    WfcWorld *world;
    WfcWorldInfo info;
    WfcLevel *window;
    pthread_t threads[THREADS];
    OK(wfc_world_new(model, "{\"seed\": 7}", &world));
    for (int thread = 0; thread < THREADS; thread++) {
        CHECK(pthread_create(&threads[thread], NULL, take_chunk, world) == 0);
    }
    for (int thread = 0; thread < THREADS; thread++) {
        pthread_join(threads[thread], NULL);
    }
    OK(wfc_world_info(world, &info));
    FAILS(wfc_world_chunk(world, INT64_MAX, 0, 0, &window), WFC_STATUS_INVALID, "");
    OK(wfc_world_window(world, -64, 32, 0, info.chunk_size, &window));
    wfc_world_free(world);
    check_export(window, "chunk.csv");
    wfc_level_free(window);
}

static void a_level_outlives_its_model(void) {
    WfcModel *model = load("lagoon.png", "{\"pattern_size\": 2}");
    WfcLevel *level;
    OK(wfc_generate(model, "{\"size\": [20, 16], \"seed\": 3, \"wrap\": true}", &level));
    wfc_model_free(model);
    check_export(level, "lagoon.json");
    wfc_level_free(level);
}

static void mistakes_are_errors(const WfcModel *model) {
    WfcFile broken = {"a.toml", (const uint8_t *)"[[tile", 6}, empty = {"a.toml", NULL, 6};
    WfcModel *no_model;
    WfcLevel *level, *no_level;
    WfcExport *no_export;
    WfcTile tile;
    int32_t cells[CELLS] = {9999};
    FAILS(wfc_model_load("a.toml", &broken, 1, NULL, &no_model), WFC_STATUS_SYNTAX, "a.toml:1");
    FAILS(wfc_model_load("b.toml", &broken, 1, NULL, &no_model), WFC_STATUS_IO, "b.toml");
    FAILS(wfc_model_load("a.toml", &empty, 1, NULL, &no_model), WFC_STATUS_INVALID, "NULL");
    FAILS(wfc_model_load("a.toml", &broken, SIZE_MAX, NULL, &no_model), WFC_STATUS_INVALID, "files");
    FAILS(wfc_model_load("\xff", &broken, 1, NULL, &no_model), WFC_STATUS_INVALID, "UTF-8");
    FAILS(wfc_model_tile(model, 0, 9999, &tile), WFC_STATUS_INVALID, "no tile 9999");
    FAILS(wfc_generate(model, "{", &no_level), WFC_STATUS_INVALID, "JSON");
    FAILS(wfc_generate(model, "{\"sede\": 1}", &no_level), WFC_STATUS_UNKNOWN_NAME, "seed");
    FAILS(wfc_generate(model, "{\"size\": [60000, 60000]}", &no_level), WFC_STATUS_TOO_LARGE, "");
    CHECK(no_model == NULL && no_level == NULL);

    OK(wfc_generate(model, MAP, &level));
    FAILS(wfc_level_cells(level, 0, cells, CELLS - 1), WFC_STATUS_INVALID, "960 cells");
    FAILS(wfc_level_cells(level, 0, NULL, CELLS), WFC_STATUS_INVALID, "NULL");
    FAILS(wfc_level_cells(level, 1, cells, CELLS), WFC_STATUS_INVALID, "no layer 1");
    FAILS(wfc_level_repair(level, cells, 5, NULL, &no_level), WFC_STATUS_INVALID, "5 cells");
    FAILS(wfc_level_repair(level, cells, CELLS, NULL, &no_level), WFC_STATUS_INVALID, "no tile 9999");
    FAILS(wfc_level_export(level, "map.png", &no_export), WFC_STATUS_IO, "coast/");
    wfc_level_free(level);
}

static void nulls_are_errors(const WfcModel *model) {
    WfcModel *no_model;
    WfcLevel *level;
    WfcSolve *solve;
    WfcWorld *world;
    WfcExport *exported;
    int32_t cell;
    const WfcStatus statuses[] = {
        wfc_model_load(NULL, NULL, 0, NULL, &no_model),
        wfc_model_load("a.toml", NULL, 1, NULL, &no_model),
        wfc_model_warnings(NULL, &(const char *){NULL}),
        wfc_model_layer_count(NULL, &(size_t){0}),
        wfc_model_layer_count(model, NULL),
        wfc_model_tile_count(NULL, 0, &(size_t){0}),
        wfc_model_tile(NULL, 0, 0, &(WfcTile){0}),
        wfc_generate(NULL, MAP, &level),
        wfc_generate(model, MAP, NULL),
        wfc_level_info(NULL, &(WfcLevelInfo){0}),
        wfc_level_cells(NULL, 0, &cell, 1),
        wfc_level_repair(NULL, NULL, 0, NULL, &level),
        wfc_level_export(NULL, "a.csv", &exported),
        wfc_export_count(NULL, &(size_t){0}),
        wfc_export_file(NULL, 0, &(WfcFile){0}),
        wfc_solve_new(NULL, MAP, &solve),
        wfc_solve_size(NULL, &(WfcSize){0}),
        wfc_solve_advance(NULL, 1, &(WfcProgress){0}),
        wfc_solve_cells(NULL, &cell, 1),
        wfc_solve_level(NULL, &level),
        wfc_world_new(NULL, NULL, &world),
        wfc_world_info(NULL, &(WfcWorldInfo){0}),
        wfc_world_chunk(NULL, 0, 0, 0, &level),
        wfc_world_window(NULL, 0, 0, 0, (WfcSize){1, 1, 1}, &level),
    };
    for (size_t call = 0; call < sizeof statuses / sizeof *statuses; call++) {
        FAILS(statuses[call], WFC_STATUS_INVALID, "is NULL");
    }
    wfc_model_free(no_model);
    wfc_level_free(level);
    wfc_solve_free(solve);
    wfc_world_free(world);
    wfc_export_free(exported);
}

// On a thread of its own, whose end frees its last error, so that valgrind finds nothing in use.
static void *run(void *unused) {
    WfcModel *model = load("coast.toml", NULL);
    maps_and_repairs_are_the_commands(model);
    stepping_gives_the_same_map(model);
    chunks_come_from_any_thread(model);
    a_level_outlives_its_model();
    mistakes_are_errors(model);
    nulls_are_errors(model);
    wfc_model_free(model);
    return unused;
}

int main(void) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, run, NULL) == 0 && pthread_join(thread, NULL) == 0);
    puts("The C program makes the command's maps.");
    return 0;
}
