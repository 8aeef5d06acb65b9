/* The table as a person sitting at it would describe it. */
#include "games/mahjong/wording/parts.h"

#include "base/template.h"

/* Appends a phrase with its placeholders filled from name, value, ... */
#define say(out, phrases, group, key, ...)                                                         \
    append_owned(out, template_fill(phrases_text(phrases, group, key), __VA_ARGS__, NULL))

const char *const mahjong_meld_keys[] = {"chi", "pon", "open_kan", "added_kan", "closed_kan"};
const char *const mahjong_situation_keys[] = {"drawn", "replaced", "called", "claim", "rob"};

static const char *const place_keys[MAHJONG_SEATS] = {"self", "right", "across", "left"};

typedef struct {
    char text[12];
} Digits;

static Digits digits(int number)
{
    Digits result;

    g_snprintf(result.text, sizeof result.text, "%d", number);
    return result;
}

static void append_owned(GString *out, char *text)
{
    g_string_append(out, text);
    g_free(text);
}

static const char *tile_text(Tile tile, const Phrases *phrases)
{
    return tile < KIND_EAST ? tile_name(tile) : phrases_text(phrases, "tile", tile_name(tile));
}

void mahjong_append_tiles(const Tile *tiles, int count, const Phrases *phrases, GString *out)
{
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            g_string_append_c(out, ' ');
        }
        g_string_append(out, tile_text(tiles[i], phrases));
    }
    if (count == 0) {
        g_string_append(out, phrases_text(phrases, "word", "none"));
    }
}

static char *join_tiles(const Tile *tiles, int count, const Phrases *phrases)
{
    GString *text = g_string_sized_new(64);

    mahjong_append_tiles(tiles, count, phrases, text);
    return g_string_free(text, FALSE);
}

static const char *wind_text(const Choice *choice, int seat, const Phrases *phrases)
{
    return tile_text(table_seat_wind(choice_table(choice), seat), phrases);
}

static const char *place_text(const Choice *choice, int seat, const Phrases *phrases)
{
    return phrases_text(phrases, "place", place_keys[seat_after(seat, -choice->view.seat)]);
}

static void append_status(const Choice *choice, int seat, const Phrases *phrases, GString *out)
{
    const MahjongTable *table = choice_table(choice);
    const MahjongSeat *shown = &table->seats[seat];

    say(out, phrases, "seat", "status", "place", place_text(choice, seat, phrases), "wind",
        wind_text(choice, seat, phrases), "score", digits(table->scores[seat]).text, "rank",
        phrases_text(phrases, "rank", digits(table_placement(table, seat)).text));
    if (seat == table_dealer(table)) {
        g_string_append(out, phrases_text(phrases, "seat", "dealer"));
    }
    if (shown->riichi > 0) {
        g_string_append(
            out, phrases_text(phrases, "seat", shown->riichi == 1 ? "riichi" : "double_riichi"));
    }
    if (shown->ippatsu) {
        g_string_append(out, phrases_text(phrases, "seat", "ippatsu"));
    }
    if (shown->liable != seat) {
        say(out, phrases, "seat", "liable", "wind", wind_text(choice, shown->liable, phrases));
    }
}

static void append_meld(const Choice *choice, const Meld *meld, const Phrases *phrases,
                        GString *out)
{
    Tile tiles[4];

    g_string_append_c(out, '[');
    g_string_append(out, phrases_text(phrases, "move", mahjong_meld_keys[meld->type]));
    g_string_append_c(out, ' ');
    mahjong_append_tiles(tiles, meld_list(meld, tiles), phrases, out);
    if (meld->type != MELD_CLOSED_KAN) {
        say(out, phrases, "seat", "called", "tile", tile_text(meld->called, phrases), "wind",
            wind_text(choice, meld->from, phrases));
    }
    if (meld->type == MELD_ADDED_KAN) {
        say(out, phrases, "seat", "added", "tile", tile_text(meld->added, phrases));
    }
    g_string_append_c(out, ']');
}

static void append_melds(const Choice *choice, int seat, const Phrases *phrases, GString *out)
{
    const Melds *melds = &choice_table(choice)->seats[seat].melds;

    g_string_append(out, phrases_text(phrases, "seat", "melds"));
    for (int i = 0; i < melds->count; i++) {
        g_string_append(out, i > 0 ? " " : "");
        append_meld(choice, &melds->items[i], phrases, out);
    }
    if (melds->count == 0) {
        g_string_append(out, phrases_text(phrases, "word", "none"));
    }
}

/* Discards are numbered across all rivers, which shows what has passed since a riichi. */
static void append_river(const Choice *choice, int seat, const Phrases *phrases, GString *out)
{
    const MahjongTable *table = choice_table(choice);
    size_t start = g_string_append(out, phrases_text(phrases, "seat", "river"))->len;

    for (int i = 0; i < table->discard_count; i++) {
        const Discard *discard = &table->discards[i];

        if (discard->seat != seat) {
            continue;
        }
        g_string_append(out, out->len > start ? " " : "");
        g_string_append_printf(out, "%d", i + 1);
        g_string_append_c(out, ':');
        g_string_append(out, tile_text(discard->tile, phrases));
        if (discard->marks & DISCARD_DRAWN) {
            g_string_append(out, phrases->for_readers ? "'" : "");
        } else {
            g_string_append(out, phrases->for_readers ? "" : "*");
        }
        if (discard->marks & DISCARD_RIICHI) {
            g_string_append(out, phrases_text(phrases, "mark", "riichi"));
        }
        if (discard->marks & DISCARD_CALLED) {
            g_string_append(out, phrases_text(phrases, "mark", "called"));
        }
    }
    if (out->len == start) {
        g_string_append(out, phrases_text(phrases, "word", "none"));
    }
}

static void write_round(const Choice *choice, const Phrases *phrases, GString *out)
{
    const MahjongTable *table = choice_table(choice);

    say(out, phrases, "table", "round", "wind", tile_text(table_round_wind(table), phrases),
        "number", digits(table_dealer(table) + 1).text);
}

static void write_honba(const Choice *choice, G_GNUC_UNUSED const Phrases *phrases, GString *out)
{
    g_string_append_printf(out, "%d", choice_table(choice)->honba);
}

static void write_sticks(const Choice *choice, G_GNUC_UNUSED const Phrases *phrases, GString *out)
{
    g_string_append_printf(out, "%d", choice_table(choice)->sticks);
}

static void write_tiles_left(const Choice *choice, G_GNUC_UNUSED const Phrases *phrases,
                             GString *out)
{
    g_string_append_printf(out, "%d", choice_table(choice)->draws_left);
}

static void write_indicators(const Choice *choice, const Phrases *phrases, GString *out)
{
    const MahjongTable *table = choice_table(choice);

    mahjong_append_tiles(table->indicators, table->indicator_count, phrases, out);
}

static void write_dora(const Choice *choice, const Phrases *phrases, GString *out)
{
    const MahjongTable *table = choice_table(choice);
    Tile dora[MAX_INDICATORS];

    for (int i = 0; i < table->indicator_count; i++) {
        dora[i] = tile_indicated(table->indicators[i]);
    }
    mahjong_append_tiles(dora, table->indicator_count, phrases, out);
}

static void write_you(const Choice *choice, const Phrases *phrases, GString *out)
{
    append_status(choice, choice->view.seat, phrases, out);
}

/* Melds are part of it, so that no template shows half a hand. */
static void write_hand(const Choice *choice, const Phrases *phrases, GString *out)
{
    Tile tiles[MAX_HAND_TILES];
    int count = tiles_list(&choice_hand(choice)->tiles, tiles);
    g_autofree char *text = join_tiles(tiles, count, phrases);

    say(out, phrases, "seat", "hand", "count", digits(count).text, "tiles", text);
    g_string_append_c(out, '\n');
    append_melds(choice, choice->view.seat, phrases, out);
    if (choice_table(choice)->seats[choice->view.seat].melds.open) {
        g_string_append(out, phrases_text(phrases, "seat", "open"));
    }
}

static void write_river(const Choice *choice, const Phrases *phrases, GString *out)
{
    append_river(choice, choice->view.seat, phrases, out);
}

static void write_opponents(const Choice *choice, const Phrases *phrases, GString *out)
{
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(choice->view.seat, steps);

        g_string_append(out, steps > 1 ? "\n\n" : "");
        append_status(choice, seat, phrases, out);
        g_string_append_c(out, '\n');
        append_melds(choice, seat, phrases, out);
        g_string_append_c(out, '\n');
        append_river(choice, seat, phrases, out);
    }
}

static void write_standings(const Choice *choice, const Phrases *phrases, GString *out)
{
    for (int steps = 0; steps < MAHJONG_SEATS; steps++) {
        g_string_append(out, steps > 0 ? "\n" : "");
        append_status(choice, seat_after(choice->view.seat, steps), phrases, out);
    }
}

static void write_situation(const Choice *choice, const Phrases *phrases, GString *out)
{
    const MahjongTable *table = choice_table(choice);
    Tile tile = table_has_offer(table) ? table->offer : choice_hand(choice)->drawn;

    say(out, phrases, "situation", mahjong_situation_keys[table->phase], "tile",
        tile != TILE_NONE ? tile_text(tile, phrases) : "", "place",
        place_text(choice, table->turn, phrases), "wind", wind_text(choice, table->turn, phrases));
}

void mahjong_wall_parts(const View *view, WallPart parts[WALL_PARTS])
{
    const MahjongTable *table = view->public_part;
    const Tile *tiles = ((const MahjongWall *)view->undealt)->tiles;
    int shown = table->indicator_count;

    parts[0] = (WallPart){"draws", tiles + table_next_draw(table), table->draws_left};
    parts[1] =
        (WallPart){"replacements", tiles + WALL_REPLACEMENTS + table->kans, MAX_KANS - table->kans};
    parts[2] = (WallPart){"kan_indicators", tiles + WALL_DORA + shown, MAX_INDICATORS - shown};
    parts[3] = (WallPart){"ura_indicators", tiles + WALL_URA, MAX_INDICATORS};
}

/* Nothing, or a paragraph with the blank line before it. */
static void write_revealed(const Choice *choice, const Phrases *phrases, GString *out)
{
    const View *view = &choice->view;
    WallPart parts[WALL_PARTS];

    if (view->hands[seat_after(view->seat, 1)] == NULL) {
        return;
    }
    g_string_append(out, phrases_text(phrases, "revealed", "heading"));
    for (int steps = 1; steps < MAHJONG_SEATS; steps++) {
        int seat = seat_after(view->seat, steps);
        const MahjongHand *hand = view->hands[seat];
        Tile tiles[MAX_HAND_TILES];
        g_autofree char *text = join_tiles(tiles, tiles_list(&hand->tiles, tiles), phrases);

        say(out, phrases, "revealed", "hand", "place", place_text(choice, seat, phrases), "tiles",
            text);
    }
    if (view->undealt == NULL) {
        return;
    }
    mahjong_wall_parts(view, parts);
    for (int i = 0; i < WALL_PARTS; i++) {
        g_string_append(out, phrases_text(phrases, "revealed", parts[i].key));
        mahjong_append_tiles(parts[i].tiles, parts[i].count, phrases, out);
    }
}

static void append_rule(const char *name, bool on, const Phrases *phrases, GString *out)
{
    char key[32];

    g_strlcpy(key, on ? "" : "no_", sizeof key);
    g_strlcat(key, name, sizeof key);
    g_string_append(out, "\n- ");
    g_string_append(out, phrases_text(phrases, "rule", key));
}

static void write_rules(const Choice *choice, const Phrases *phrases, GString *out)
{
    const MahjongRules *rules = &choice_table(choice)->rules;
    int last_wind = KIND_EAST + (rules->length == LENGTH_SOUTH);

    g_string_append(out, "- ");
    say(out, phrases, "rule", "length", "start", digits(rules->starting_points).text, "wind",
        tile_text(last_wind, phrases));
    g_string_append(out, "\n- ");
    say(out, phrases, "rule", rules->tenpai_stop ? "tenpai_stop" : "no_tenpai_stop", "target",
        digits(rules->target_points).text);
    g_string_append(out, "\n- ");
    say(out, phrases, "rule", rules->extension ? "extension" : "no_extension", "wind",
        tile_text(last_wind + 1, phrases), "target", digits(rules->target_points).text);
    append_rule("busting", rules->busting, phrases, out);
    append_rule("red_fives", rules->red_fives, phrases, out);
    append_rule("open_tanyao", rules->open_tanyao, phrases, out);
    append_rule("multiple_ron", rules->multiple_ron, phrases, out);
    append_rule("abortive_draws", rules->abortive_draws, phrases, out);
    if (!rules->ura_dora) {
        append_rule("ura_dora", false, phrases, out);
    }
}

const Field mahjong_fields[] = {
    {"round", write_round},
    {"honba", write_honba},
    {"sticks", write_sticks},
    {"tiles_left", write_tiles_left},
    {"dora", write_dora},
    {"indicators", write_indicators},
    {"you", write_you},
    {"hand", write_hand},
    {"river", write_river},
    {"opponents", write_opponents},
    {"standings", write_standings},
    {"situation", write_situation},
    {"revealed", write_revealed},
    {"rules", write_rules},
    {0},
};
