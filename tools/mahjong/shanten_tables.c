/* Writes the C source of the tables in games/mahjong/rules/shanten_tables.h to the named file. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/mahjong/rules/shanten_tables.h"

enum { MOST_SETS = 4, MOST_TILES = 14, GOALS = 10, FAR = 100 };

/* Tiles lacking, at 2 * sets + pairs. Sixteen bytes, so that loops over it are one instruction. */
typedef struct {
    uint8_t goals[16];
} Lacks;

typedef struct {
    int ranks;
    bool runs;
    int keys;
} Suit;

static const int steps[] = {1, 5, 25, 125, 625, 3125, 15625, 78125, 390625};

static Lacks lacks[SUIT_KEYS];
static Lacks known[SHANTEN_CLASSES];
static int known_count;

static uint8_t classes[SHANTEN_KEYS];
static uint8_t merged[SHANTEN_CLASSES][SHANTEN_CLASSES];
static uint8_t lacking[MOST_SETS + 1][SHANTEN_CLASSES][SHANTEN_CLASSES];

static int copies(int key, int rank)
{
    return key / steps[rank] % 5;
}

/* Marks `key`, which is `sets` sets, and all that more sets and a pair make of it. */
static void mark_goals(const Suit *suit, int key, int sets)
{
    lacks[key].goals[2 * sets] = 0;
    for (int rank = 0; rank < suit->ranks; rank++) {
        if (copies(key, rank) <= 2) {
            lacks[key + 2 * steps[rank]].goals[2 * sets + 1] = 0;
        }
        if (sets < MOST_SETS && copies(key, rank) <= 1) {
            mark_goals(suit, key + 3 * steps[rank], sets + 1);
        }
        if (sets < MOST_SETS && suit->runs && rank + 2 < suit->ranks && copies(key, rank) < 4 &&
            copies(key, rank + 1) < 4 && copies(key, rank + 2) < 4) {
            mark_goals(suit, key + steps[rank] + steps[rank + 1] + steps[rank + 2], sets + 1);
        }
    }
}

static void relax(Lacks *restrict to, const Lacks *restrict from, uint8_t cost)
{
    for (size_t goal = 0; goal < sizeof to->goals; goal++) {
        uint8_t offered = from->goals[goal] + cost;

        to->goals[goal] = offered < to->goals[goal] ? offered : to->goals[goal];
    }
}

/* Distance to a goal is a sum over ranks, so it spreads along one rank at a time: a spare tile
 * costs nothing and a missing one costs one. */
static void spread(const Suit *suit, int step)
{
    for (int block = 0; block < suit->keys; block += 5 * step) {
        for (int key = block + step; key < block + 5 * step; key++) {
            relax(&lacks[key], &lacks[key - step], 0);
        }
        for (int key = block + 4 * step - 1; key >= block; key--) {
            relax(&lacks[key], &lacks[key + step], 1);
        }
    }
}

static uint8_t class_of(const Lacks *wanted)
{
    for (int i = 0; i < known_count; i++) {
        if (memcmp(known[i].goals, wanted->goals, GOALS) == 0) {
            return i;
        }
    }
    if (known_count == SHANTEN_CLASSES) {
        fputs("shanten classes outnumber SHANTEN_CLASSES\n", stderr);
        exit(EXIT_FAILURE);
    }
    known[known_count] = *wanted;
    return known_count++;
}

/* Classifies each key that puts so many more tiles into the lowest `ranks`. */
static void classify_keys(uint8_t *suit_classes, int key, int ranks, int tiles)
{
    if (tiles == 0) {
        suit_classes[key] = class_of(&lacks[key]);
        return;
    }
    for (int count = 0; ranks > 0 && count <= 4 && count <= tiles; count++) {
        classify_keys(suit_classes, key + count * steps[ranks - 1], ranks - 1, tiles - count);
    }
}

static void classify(const Suit *suit, uint8_t *suit_classes)
{
    memset(lacks, FAR, suit->keys * sizeof lacks[0]);
    mark_goals(suit, 0, 0);
    for (int rank = 0; rank < suit->ranks; rank++) {
        spread(suit, steps[rank]);
    }

    /* Numbering the classes of few tiles first keeps the common ones together in the cache. */
    for (int tiles = 0; tiles <= MOST_TILES; tiles++) {
        classify_keys(suit_classes, 0, suit->ranks, tiles);
    }
}

static void merge(int a, int b)
{
    Lacks both;

    memset(&both, FAR, sizeof both);
    for (int i = 0; i < GOALS; i++) {
        for (int j = 0; i + j < GOALS; j++) {
            int sum = known[a].goals[i] + known[b].goals[j];
            bool two_pairs = i & j & 1;

            if (!two_pairs && sum < both.goals[i + j]) {
                both.goals[i + j] = sum;
            }
        }
    }
    merged[a][b] = merged[b][a] = class_of(&both);
    for (int melds = 0; melds <= MOST_SETS; melds++) {
        lacking[melds][a][b] = lacking[melds][b][a] = both.goals[2 * (MOST_SETS - melds) + 1];
    }
}

/* As string literals, which compile many times faster than lists of numbers. */
static void write_bytes(FILE *file, const uint8_t *bytes, size_t count)
{
    fputc('"', file);
    for (size_t i = 0; i < count; i++) {
        fprintf(file, i % 1024 == 1023 ? "\\%o\"\n\"" : "\\%o", bytes[i]);
    }
    fputc('"', file);
}

static void write_square(FILE *file, uint8_t square[SHANTEN_CLASSES][SHANTEN_CLASSES])
{
    fputs("{", file);
    for (int row = 0; row < known_count; row++) {
        write_bytes(file, square[row], known_count);
        fputs(",\n", file);
    }
    fputs("}", file);
}

static void write_source(FILE *file)
{
    fputs("#include \"games/mahjong/rules/shanten_tables.h\"\n"
          "const uint8_t shanten_classes[SHANTEN_KEYS] =\n",
          file);
    write_bytes(file, classes, sizeof classes);
    fputs(";\nconst uint8_t shanten_merged[SHANTEN_CLASSES][SHANTEN_CLASSES] = ", file);
    write_square(file, merged);
    fputs(";\nconst uint8_t shanten_lacking[5][SHANTEN_CLASSES][SHANTEN_CLASSES] = {", file);
    for (int melds = 0; melds <= MOST_SETS; melds++) {
        write_square(file, lacking[melds]);
        fputs(",", file);
    }
    fputs("};\n", file);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: shanten_tables OUTPUT.c\n", stderr);
        return EXIT_FAILURE;
    }
    classify(&(Suit){.ranks = 9, .runs = true, .keys = SUIT_KEYS}, classes + SUIT_KEYS_AT);
    classify(&(Suit){.ranks = 7, .keys = HONOUR_KEYS}, classes + HONOUR_KEYS_AT);

    /* Merging finds new classes, which are merged in their turn. */
    for (int a = 0; a < known_count; a++) {
        for (int b = 0; b <= a; b++) {
            merge(a, b);
        }
    }

    FILE *file = fopen(argv[1], "w");
    if (file == NULL) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    write_source(file);
    return fclose(file) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
