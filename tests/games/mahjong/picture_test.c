#include "draw/number.h"
#include "games/mahjong/picture/parts.h"
#include "games/registry.h"
#include "report/replay/commentary.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/markup.h"

typedef struct {
    int frames, melds, results;
} Seen;

/* By tile, with the backs last. */
static void count_drawn_tiles(const char *markup, int counts[TILE_FACES + 1])
{
    g_auto(GStrv) lines = g_strsplit(markup, "\n", -1);

    for (char **line = lines; *line != NULL; line++) {
        if (g_str_has_prefix(*line, "<use href='#m") && g_ascii_isdigit((*line)[13])) {
            counts[strtol(*line + 13, NULL, 10)]++;
        }
    }
}

static void add_tiles(int *counts, const Tile *tiles, int count, int each)
{
    for (int i = 0; i < count; i++) {
        counts[tiles[i]] += each;
    }
}

/* What the table holds, worked out from the whole state and not from what the picture was given. */
static void count_table_tiles(const MahjongState *state, SeatSet open, int counts[TILE_FACES + 1])
{
    const MahjongTable *table = &state->table;
    Tile list[WALL_TILES];

    add_tiles(counts, list, table_list_face_up(table, list), 1);
    counts[TILE_NONE] += MAX_INDICATORS - table->indicator_count;
    for (int i = 0; i < table->discard_count; i++) {
        counts[table->discards[i].tile] += (table->discards[i].marks & DISCARD_CALLED) != 0;
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const Melds *melds = &table->seats[seat].melds;
        int held = tiles_list(&state->hands[seat].tiles, list);

        if (open >> seat & 1) {
            add_tiles(counts, list, held, 1);
        } else {
            counts[TILE_NONE] += held;
        }
        for (int i = 0; i < melds->count; i++) {
            if (melds->items[i].type == MELD_CLOSED_KAN) {
                counts[melds->items[i].kind] -= 2;
                counts[TILE_NONE] += 2;
            }
        }
    }
}

static void check_tiles(const Frame *frame, void *context)
{
    Seen *seen = context;
    const MahjongState *state = frame->view.public_part; /* the table is the state's first member */
    const MahjongEvent *event = frame->event;
    SeatSet open = frame->viewpoint->reveal == REVEAL_NONE ? 1U << frame->view.seat : 0xf;
    g_autoptr(GString) markup = g_string_new(NULL);
    int drawn[TILE_FACES + 1] = {0};
    int expected[TILE_FACES + 1] = {0};

    if (frame->over) {
        return;
    }
    if (frame->choice != NULL) {
        g_assert_true(open >> frame->choice->view.seat & 1);
    } else {
        g_assert_cmpint(frame->move, ==, NO_MOVE);
    }
    if (event != NULL) {
        open |= event->type == EVENT_WIN ? 1U << event->seat : event->end->shown;
        seen->results++;
    }
    picture_draw_table(frame, &(Marks){0}, markup);
    count_drawn_tiles(markup->str, drawn);
    count_table_tiles(state, open, expected);
    g_assert_cmpmem(drawn, sizeof drawn, expected, sizeof expected);
    seen->frames++;
    seen->melds += state->table.seats[0].melds.count;
}

static void visit_games(const char *players, int games, Reveal reveal, FrameVisitor visit,
                        Seen *seen)
{
    scratch_enter();
    expect_magure(0, NULL, "run mahjong %s --games %d --seed 1 --out run.db", players, games);

    g_autoptr(Store) store = store_open("run.db", NULL);
    for (int id = 1; id <= games; id++) {
        g_autoptr(Commentary) game = commentary_read(store, id, LANGUAGE_ENGLISH, NULL);
        const Viewpoint viewpoint = commentary_viewpoint(game, id % MAHJONG_SEATS, reveal);

        g_assert_true(picture_each_frame(&game->game->record, &viewpoint, visit, seen, NULL));
    }
}

static void test_tiles_in_sight(gconstpointer reveal)
{
    Seen seen = {0};

    visit_games("random greedy random cautious", 4, GPOINTER_TO_INT(reveal), check_tiles, &seen);
    g_assert_cmpint(seen.frames, >, 500);
    g_assert_cmpint(seen.melds, >, 0);
    g_assert_cmpint(seen.results, >=, 8);
}

/* Play stops on another's discard only for a seat that could take it, so such a frame, or a gap in
 * the numbers, would tell of that seat's hand. */
static void check_no_hint_of_claims(const Frame *frame, void *context)
{
    Seen *seen = context;

    if (frame->event != NULL || frame->over) {
        seen->frames = frame->over ? 0 : seen->frames;
        return;
    }
    g_assert_true(!table_has_offer(frame->view.public_part) || frame->choice != NULL);
    g_assert_cmpint(strtol(frame->seen_label, NULL, 10), ==, ++seen->frames);
    seen->results += frame->turn > seen->frames;
}

static void test_claims_stay_secret(void)
{
    Seen seen = {};

    visit_games("random greedy random cautious", 4, REVEAL_NONE, check_no_hint_of_claims, &seen);
    g_assert_cmpint(seen.results, >, 100);
}

static void check_result(const Frame *frame, void *context)
{
    const MahjongEvent *event = frame->event;

    if (event == NULL) {
        return;
    }

    g_autofree char *svg = picture_still(frame, NULL);
    g_autofree char *text = markup_read_text(svg);
    const int32_t *changes = event->type == EVENT_WIN ? event->win->changes : event->end->changes;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        g_autofree char *payment = g_strdup_printf(
            "%s\n%s\n%s\n", frame->viewpoint->names[seat],
            changes[seat] != 0 ? number_text(changes[seat], (NumberStyle){.plus = true}).text
                               : "±0",
            number_count(event->state->table.scores[seat]).text);

        assert_contains(text, payment);
    }
    if (event->type == EVENT_WIN) {
        const Score *score = &event->win->score;
        bool riichi = event->state->table.seats[event->seat].riichi != 0;
        g_autofree char *value = g_strdup_printf("\n%d han %d fu\n", score->han, score->fu);

        assert_contains(text, value);
        g_assert_cmpint(markup_count(text, " han\n"), ==, kinds_count(score->yaku));
        g_assert_cmpint(markup_count(text, "Ura indicator"), ==, riichi);
        g_assert_cmpint(markup_count(text, "\nMangan "), ==, score->base == BASE_MANGAN);
        ((Seen *)context)->results += riichi;
    }
}

static void test_results(void)
{
    Seen seen = {0};

    visit_games("greedy cautious greedy cautious", 8, REVEAL_NONE, check_result, &seen);
    g_assert_cmpint(seen.results, >, 0);
}

typedef struct {
    const char *name;
    Meld meld; /* seat 1's */
    const char *markup;
} Laid;

#define TURNED(x, y, tile)                                                                         \
    "<g transform='translate(" #x " " #y ") rotate(-90)'>\n<use href='#m" #tile "'/>\n</g>\n"
#define UPRIGHT(x, tile) "<use href='#m" #tile "' x='" #x "'/>\n"

static const Laid laid[] = {
    {"chi", {MELD_CHI, 2, true, 0, 3, TILE_NONE}, UPRIGHT(88, 2) UPRIGHT(148, 34) TURNED(8, 80, 3)},
    {"pon-across",
     {MELD_PON, 9, false, 3, 9, TILE_NONE},
     UPRIGHT(8, 9) UPRIGHT(148, 9) TURNED(68, 80, 9)},
    {"kan-right",
     {MELD_OPEN_KAN, 9, false, 2, 9, TILE_NONE},
     UPRIGHT(8, 9) UPRIGHT(68, 9) UPRIGHT(128, 9) TURNED(188, 80, 9)},
    {"added-red",
     {MELD_ADDED_KAN, 4, true, 0, 4, 34},
     UPRIGHT(88, 4) UPRIGHT(148, 4) TURNED(8, 80, 4) TURNED(8, 20, 34)},
    {"closed-red",
     {MELD_CLOSED_KAN, 4, true, 1, TILE_NONE, TILE_NONE},
     UPRIGHT(8, 37) UPRIGHT(68, 34) UPRIGHT(128, 4) UPRIGHT(188, 37)},
};

static void test_meld(gconstpointer data)
{
    const Laid *row = data;
    const Melds melds = {.items = {row->meld}, .count = 1};
    g_autoptr(GString) markup = g_string_new(NULL);

    row_draw_melds(markup, 0, &melds, 1, 0, TILE_NONE);
    g_assert_cmpstr(markup->str, ==, row->markup);
}

static void test_faces_need_no_font(void)
{
    const char *definitions = picture_definitions(registry_find("mahjong", NULL));

    g_assert_cmpint(markup_count(definitions, "<text"), ==, 0);
    for (int tile = 0; tile <= TILE_NONE; tile++) {
        g_autofree char *id = g_strdup_printf("id='m%d'", tile);

        g_assert_cmpint(markup_count(definitions, id), ==, 1);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/picture/tiles/seat", GINT_TO_POINTER(REVEAL_NONE), test_tiles_in_sight);
    g_test_add_data_func("/picture/tiles/spectator", GINT_TO_POINTER(REVEAL_HANDS),
                         test_tiles_in_sight);
    g_test_add_func("/picture/claims-stay-secret", test_claims_stay_secret);
    g_test_add_func("/picture/results", test_results);
    add_test_rows("/picture/meld", laid, test_meld);
    g_test_add_func("/picture/faces-need-no-font", test_faces_need_no_font);
    return g_test_run();
}
