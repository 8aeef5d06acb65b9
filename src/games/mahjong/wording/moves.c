/* The names of moves, and which move a reply means. */
#include "games/mahjong/wording/parts.h"

#include "games/mahjong/wording/spelling.h"

/* A discard is put to a model once, as the drawn tile if it may be that. */
bool mahjong_is_offered(const Choice *choice, Action action)
{
    return !action_is_discard(action) || action_is_drawn(action) ||
           !choice_allows(choice, action + ACTION_DISCARD_DRAWN);
}

/* A move as its name puts it. */
typedef struct {
    Verb verb;
    const char *key;
    int tile_count;
    Tile tiles[4];
} MoveParts;

static MoveParts split_move(const Choice *choice, Action action)
{
    static const MoveParts plain[] = {
        {.verb = VERB_RON, .key = "ron"},
        {.verb = VERB_TSUMO, .key = "tsumo"},
        {.verb = VERB_ABORT, .key = "abort"},
        {.verb = VERB_PASS, .key = "pass"},
    };

    if (action_is_discard(action)) {
        bool riichi = action_is_riichi(action);

        return (MoveParts){riichi ? VERB_RIICHI : VERB_DISCARD,
                           riichi ? "riichi" : "discard",
                           1,
                           {action_tile(action)}};
    }
    if (!action_is_meld(action)) {
        return plain[action - ACTION_RON];
    }
    Meld meld = choice_meld(choice, action);
    MoveParts parts = {VERB_CHI << meld.type, mahjong_meld_keys[meld.type], 1, {meld.kind}};

    if (!meld_is_kan(&meld)) {
        parts.tile_count = meld_list_own(&meld, parts.tiles);
    }
    return parts;
}

void mahjong_name_move(const Choice *choice, Action action, const Phrases *phrases,
                       char name[MOVE_NAME_SIZE])
{
    MoveParts parts = split_move(choice, action);
    g_autoptr(GString) text = g_string_sized_new(MOVE_NAME_SIZE);

    g_string_append(text, phrases_text(phrases, "move", parts.key));
    if (parts.tile_count > 0) {
        g_string_append_c(text, ' ');
        mahjong_append_tiles(parts.tiles, parts.tile_count, phrases, text);
    }
    g_strlcpy(name, text->str, MOVE_NAME_SIZE);
}

/* Whether the spelt tiles are these, in any order. If `loose`, a plain five may stand for a red. */
static bool spells_tiles(const Spelling *spelling, const Tile *tiles, int count, bool loose)
{
    int spare[TILE_FACES] = {0};

    for (int i = 0; i < count; i++) {
        spare[tiles[i]]++;
    }
    for (int i = 0; i < spelling->tile_count; i++) {
        Tile tile = spelling->tiles[i];

        if (loose && spare[tile] == 0 && kinds_have(KINDS_OF_RANKS(1 << 4), tile)) {
            tile = tile_red_five(kind_suit(tile));
        }
        if (spare[tile]-- == 0) {
            return false;
        }
    }
    return true;
}

/* A meld is spelt by the hand's tiles, by all its tiles, or by the one that it is called on. */
static bool spells_meld(const Spelling *spelling, const Meld *meld, bool loose)
{
    Tile own[4];
    Tile all[4];
    int own_count = meld_list_own(meld, own);
    int all_count = meld_list(meld, all);

    if (spelling->tile_count == 1 && meld->type == MELD_CHI) {
        return spells_tiles(spelling, &meld->called, 1, loose);
    }
    if (spelling->tile_count == own_count) {
        return spells_tiles(spelling, own, own_count, loose);
    }
    return (spelling->tile_count == 1 || spelling->tile_count == all_count) &&
           spells_tiles(spelling, all, all_count, loose);
}

static bool spells_move(const Spelling *spelling, const Choice *choice, Action action, bool loose)
{
    MoveParts parts = split_move(choice, action);
    const MahjongTable *table = choice_table(choice);

    if (!(spelling->verbs & parts.verb) || (spelling->drawn && !action_is_drawn(action))) {
        return false;
    }
    if (spelling->tile_count == 0) {
        return true;
    }
    if (action_is_meld(action)) {
        Meld meld = choice_meld(choice, action);

        return spells_meld(spelling, &meld, loose);
    }
    Tile tile = action_is_discard(action) ? parts.tiles[0]
                : table_has_offer(table)  ? table->offer
                                          : choice_hand(choice)->drawn;
    return spells_tiles(spelling, &tile, 1, loose);
}

static int find_spelt(const Spelling *spelling, const Choice *choice, bool loose)
{
    int found = MOVE_ILLEGAL;

    for (int i = 0; i < choice->legal_count; i++) {
        Action action = choice->legal[i];

        if (mahjong_is_offered(choice, action) && spells_move(spelling, choice, action, loose)) {
            found = found == MOVE_ILLEGAL ? action : MOVE_UNREADABLE;
        }
    }
    return found;
}

int mahjong_read_move(const Choice *choice, const char *text)
{
    Spelling spelling;

    if (!spelling_read(text, &spelling)) {
        return MOVE_UNREADABLE;
    }
    int action = find_spelt(&spelling, choice, false);
    return action == MOVE_ILLEGAL ? find_spelt(&spelling, choice, true) : action;
}
