#include "games/mahjong/positions/tile_text.h"

#include "base/error.h"
#include "games/mahjong/formats/step.h"
#include "games/mahjong/wording/spelling.h"

#define SUIT "(?i:[mpsz萬万筒索])"

/* In order, these give each tile and each mark a word to itself, for spelling_read(). */
static const char *const splits[][2] = {
    {"(?i)[(（](?:riichi|リーチ)[)）]", "*"},
    {"([0-9一二三四五六七八九])(?=[0-9一二三四五六七八九]+(" SUIT "))", "\\1\\2"},
    {"([0-9一二三四五六七八九]" SUIT "(?:r(?![0-9]))?)", "\\1 "},
    {"(?<![A-Za-z0-9])[ESWNPFC]\\K(?=[ESWNPFC]*(?![A-Za-z]))|\\G[ESWNPFC]\\K", " "},
    {"[東南西北白發発中*'’\\x{1F000}-\\x{1F021}]", " \\0 "},
    {"[,、+\\s\\x{FE0F}]", " "},
};

static GStrv split_tiles(const char *text)
{
    g_autofree char *spaced = g_strdup(text);

    for (size_t i = 0; i < G_N_ELEMENTS(splits); i++) {
        g_autoptr(GRegex) regex = g_regex_new(splits[i][0], 0, 0, NULL);
        g_autofree char *before = spaced;

        spaced = g_regex_replace(regex, before, -1, 0, splits[i][1], 0, NULL);
    }
    return g_strsplit(spaced, " ", -1);
}

static bool add_word(const char *word, TileRow *row, GError **error)
{
    bool riichi = g_str_equal(word, "*");
    Spelling spelling;

    if (row->count > 0 && (riichi || g_str_equal(word, "'") || g_str_equal(word, "’"))) {
        row->marks[row->count - 1] |= riichi ? DISCARD_RIICHI : DISCARD_DRAWN;
        return true;
    }
    if (!spelling_read(word, &spelling) || spelling.tile_count != 1) {
        return fail_input(error,
                          "\"%s\" is not a tile; write such as 123m 456p 789s, 0p for a red five "
                          "and 1z to 7z for the honours",
                          word);
    }
    if (row->count == ROW_MOST_TILES) {
        return fail_input(error, "there are more than %d tiles", ROW_MOST_TILES);
    }
    row->tiles[row->count++] = spelling.tiles[0];
    return true;
}

bool tile_row_read(const char *text, TileRow *row, GError **error)
{
    g_auto(GStrv) words = split_tiles(text);

    *row = (TileRow){0};
    for (char **word = words; *word != NULL; word++) {
        if (**word != '\0' && !add_word(*word, row, error)) {
            return false;
        }
    }
    return true;
}

bool meld_text_read(const char *text, Meld *meld, GError **error)
{
    static const MeldType types[] = {MELD_CHI, MELD_PON, MELD_OPEN_KAN, MELD_CLOSED_KAN};
    Spelling spelling = {0};
    TileRow row;

    if (tile_row_read(text, &row, NULL) && row.count <= SPELLING_MOST_TILES) {
        spelling = (Spelling){.verbs = ~0U, .tile_count = row.count};
        memcpy(spelling.tiles, row.tiles, row.count);
    } else if (!spelling_read(text, &spelling)) {
        spelling.verbs = 0;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        *meld = (Meld){.type = types[i],
                       .called = types[i] == MELD_CLOSED_KAN ? TILE_NONE : spelling.tiles[0],
                       .added = TILE_NONE};
        if (spelling.verbs & VERB_CHI << types[i] &&
            meld_from_tiles(meld, spelling.tiles, spelling.tile_count)) {
            return true;
        }
    }
    return fail_input(error,
                      "\"%s\" is not a meld; write such as chi 345m, pon 555z, kan 7777s (also for "
                      "an added one) or closed kan 1111p, with commas between them",
                      text);
}
