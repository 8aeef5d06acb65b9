/* fake-engine PROTOCOL [SEAT]: a small engine as strict as the real ones. At Othello it plays the
 * first legal square; at mahjong it keeps a closed hand, declares riichi and wins. As
 * akochan, started as `fake-engine pipe TACTICS SEAT`, it also calls pon on dragons.
 *
 * In its folder it adds a line to "starts", and all that it hears to "heard". From its third move
 * on it has the fault that the file "always" names, or that "once" names, which it then removes. */
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#include "games/mahjong/formats/mjai/events.h"
#include "games/mahjong/rules/shanten.h"
#include "games/othello/formats/ggf_text.h"

typedef struct {
    int moves;
    Board board;
    int mover;
    int seat, draws, score, melds;
    Tiles tiles;
    Tile drawn;
    bool riichi;
} Fake;

static void log_line(const char *file, const char *line)
{
    FILE *stream = fopen(file, "a");

    g_assert_nonnull(stream);
    fprintf(stream, "%s\n", line);
    fclose(stream);
}

static char *find_fault(Fake *fake)
{
    char *fault = NULL;

    if (++fake->moves >= 3 && !g_file_get_contents("always", &fault, NULL, NULL) &&
        g_file_get_contents("once", &fault, NULL, NULL) && g_unlink("once") != 0) {
        g_clear_pointer(&fault, g_free);
    }
    return fault;
}

/* A fault that has no name here is what to say in place of the move. */
static void say_move(Fake *fake, const char *move)
{
    g_autofree char *fault = find_fault(fake);

    if (g_strcmp0(fault, "crash") == 0) {
        fputs("out of cheese\n", stderr);
        _exit(7);
    }
    while (g_strcmp0(fault, "hang") == 0) {
        pause();
    }
    while (g_strcmp0(fault, "flood") == 0) {
        printf("%4000s\n", "thinking");
    }
    puts(fault != NULL ? fault : move);
}

static void play_square(Fake *fake, int square)
{
    g_assert_true(square == OTHELLO_PASS ? board_moves(fake->board) == 0
                                         : (board_moves(fake->board) & square_bit(square)) != 0);
    fake->board =
        square == OTHELLO_PASS ? board_pass(fake->board) : board_play(fake->board, square);
    fake->mover = !fake->mover;
}

static void say_square(Fake *fake, const char *before, const char *after)
{
    Squares moves = board_moves(fake->board);
    g_autofree char *name = g_ascii_strup(square_name(squares_pop(&moves)), -1);
    g_autofree char *line = g_strconcat(before, name, after, NULL);

    say_move(fake, line);
}

static void hear_gtp(Fake *fake, const char *line)
{
    bool plays = g_str_has_prefix(line, "play ");
    bool asks = g_str_has_prefix(line, "genmove ");

    if ((plays || asks) && strstr(line, othello_seat_name(fake->mover)) == NULL) {
        play_square(fake, OTHELLO_PASS);
    }
    if (asks) {
        say_square(fake, "= ", "\r\n");
        return;
    }
    if (plays) {
        g_assert_null(strstr(line, "pass"));
        play_square(fake, square_parse(strrchr(line, ' ') + 1));
    } else if (g_str_equal(line, "clear_board")) {
        fake->board = board_initial();
        fake->mover = OTHELLO_BLACK;
    }
    puts(plays || strstr(line, "board") != NULL ? "=\n" : "? unknown command\n");
}

static void hear_nboard(Fake *fake, const char *line)
{
    if (g_str_has_prefix(line, "set game ")) {
        fake->board = board_initial();
        for (const char *tag = strstr(line, "BO[") + 3; (tag = strchr(tag, '[')) != NULL; tag++) {
            g_autofree char *move = g_strndup(tag + 1, 2);

            play_square(fake, ggf_parse_move(move));
        }
    } else if (g_str_equal(line, "go")) {
        puts("status thinking");
        say_square(fake, "=== ", "/1.50/0.1");
    }
}

static void hear_jsonl(Fake *fake, const char *line)
{
    g_autoptr(json_t) question = json_loads(line, 0, NULL);
    g_autoptr(json_t) reply =
        json_pack("{sO ss sf}", "move", json_array_get(json_object_get(question, "options"), 0),
                  "reason", "it is first", "confidence", fake->moves % 2 ? 0.25 : 0.75);
    g_autofree char *text = json_to_line(reply);

    puts("{'not': 'an answer'}");
    say_move(fake, text);
}

static bool has_type(const json_t *event, const char *type)
{
    return g_str_equal(json_string_value(json_object_get(event, "type")), type);
}

static void take_deal(Fake *fake, const json_t *event)
{
    *fake = (Fake){.moves = fake->moves, .seat = fake->seat};
    fake->score =
        (int)json_integer_value(json_array_get(json_object_get(event, "scores"), fake->seat));
    for (int i = 0; i < MAHJONG_SEATS * DEALT_TILES; i++) {
        const json_t *hand = json_array_get(json_object_get(event, "tehais"), i / DEALT_TILES);
        Tile tile = mjai_tile_parse(json_string_value(json_array_get(hand, i % DEALT_TILES)));

        g_assert_true((tile != TILE_NONE) == (i / DEALT_TILES == fake->seat));
        if (tile != TILE_NONE) {
            tiles_add(&fake->tiles, tile);
        }
    }
}

static void follow_event(Fake *fake, const json_t *event)
{
    bool own = json_integer_value(json_object_get(event, "actor")) == fake->seat;
    Tile tile = mjai_tile_parse(json_string_value(json_object_get(event, "pai")));

    if (has_type(event, "start_kyoku")) {
        take_deal(fake, event);
    } else if (has_type(event, "tsumo")) {
        g_assert_true((tile != TILE_NONE) == own);
        fake->draws++;
        if (own) {
            tiles_add(&fake->tiles, fake->drawn = tile);
        }
    } else if (own && has_type(event, "dahai")) {
        g_assert_cmpint(tiles_count(&fake->tiles, tile), >, 0);
        tiles_remove(&fake->tiles, tile);
    } else if (own && has_type(event, "reach")) {
        fake->riichi = true;
    } else if (own && has_type(event, "pon")) {
        tiles_remove(&fake->tiles, tile);
        tiles_remove(&fake->tiles, tile);
        fake->melds++;
    }
}

static json_t *choose_action(const Fake *fake, const json_t *event)
{
    bool declares = has_type(event, "reach");

    if (!declares && !has_type(event, "tsumo")) {
        return json_pack("{ss}", "type", fake->riichi ? "hora" : "none");
    }
    if (!declares && shanten_of(&fake->tiles, fake->melds) < 0) {
        return json_pack("{ss si}", "type", "hora", "target", fake->seat);
    }
    ShantenKinds best = shanten_best_discards(&fake->tiles, fake->melds, fake->tiles.over[0]);
    Tile tile = fake->riichi && !declares ? fake->drawn
                                          : tiles_plainest(&fake->tiles, kinds_first(best.kinds));

    if (best.shanten == 0 && fake->melds == 0 && !fake->riichi && fake->draws < 60 &&
        fake->score >= RIICHI_STICK) {
        return json_pack("{ss}", "type", "reach");
    }
    return json_pack("{ss ss}", "type", "dahai", "pai", mjai_tile_name(tile));
}

/* Hears a list of events, as from mjai.app, or a single one, as Mortal does. */
static void hear_mjai(Fake *fake, const char *line)
{
    g_autoptr(json_t) heard = json_loads(line, 0, NULL);
    g_autoptr(json_t) events = json_is_array(heard) ? json_incref(heard) : json_pack("[O]", heard);
    const json_t *last = NULL;

    for (size_t i = 0; i < json_array_size(events); i++) {
        last = json_array_get(events, i);
        follow_event(fake, last);
    }
    if (json_object_get(last, "actor") != NULL &&
        !json_is_false(json_object_get(last, "can_act"))) {
        g_autoptr(json_t) action = choose_action(fake, last);
        g_autofree char *text = json_to_line(action);

        say_move(fake, text);
    } else if (json_is_array(heard)) {
        puts("{\"type\":\"none\"}");
    }
}

static json_t *choose_moves(const Fake *fake, const json_t *event)
{
    const json_t *name = json_object_get(event, "pai");
    Tile tile = mjai_tile_parse(json_string_value(name));
    g_autoptr(json_t) discard_now = json_pack("{ss}", "type", "reach");
    json_t *action = choose_action(fake, event);
    Fake after = *fake;

    if (has_type(action, "none") && tile >= KIND_WHITE && tile < KINDS && fake->draws < 60 &&
        tiles_count(&fake->tiles, tile) == 2) {
        json_decref(action);
        action = json_pack("{ss si sO sO s[OO]}", "type", "pon", "actor", fake->seat, "target",
                           json_object_get(event, "actor"), "pai", name, "consumed", name, name);
        follow_event(&after, action);
    } else if (has_type(action, "reach")) {
        after.riichi = true;
    } else {
        return json_pack("[o]", action);
    }
    return json_pack("[oo]", action, choose_action(&after, discard_now));
}

/* As akochan's source has it: it needs the rules, answers only its own draw and another's discard
 * or added kan, and gives a list in which a riichi or call comes with its discard. */
static void hear_akochan(Fake *fake, const char *line)
{
    g_autoptr(json_t) event = json_loads(line, 0, NULL);
    bool own = json_integer_value(json_object_get(event, "actor")) == fake->seat;

    if (has_type(event, "start_game")) {
        g_assert_true(json_is_integer(json_object_get(event, "kyoku_first")) &&
                      json_is_boolean(json_object_get(event, "aka_flag")));
    }
    follow_event(fake, event);
    if (!json_is_false(json_object_get(event, "can_act")) &&
        (own ? has_type(event, "tsumo") : has_type(event, "dahai") || has_type(event, "kakan"))) {
        g_autoptr(json_t) moves = choose_moves(fake, event);
        g_autofree char *text = json_to_line(moves);

        say_move(fake, text);
    }
}

int main(int argc, char **argv)
{
    void (*hear)(Fake *, const char *) = g_str_equal(argv[1], "gtp")      ? hear_gtp
                                         : g_str_equal(argv[1], "nboard") ? hear_nboard
                                         : g_str_equal(argv[1], "jsonl")  ? hear_jsonl
                                         : g_str_equal(argv[1], "pipe")   ? hear_akochan
                                                                          : hear_mjai;
    Fake fake = {.seat = argc > 2 ? *argv[argc - 1] - '0' : 0};
    static char line[1 << 16];

    log_line("starts", g_getenv("FAKE_API_KEY") != NULL ? "with a key" : "started");
    puts("======== fake engine ========");
    while (fflush(stdout) == 0 && fgets(line, sizeof line, stdin) != NULL) {
        log_line("heard", g_strchomp(line));
        hear(&fake, line);
    }
    return 0;
}
