/* mjai and tenhou.net/6: games come back as they were written, in every dialect, or are refused. */
#include "base/json.h"
#include "games/mahjong/formats/formats.h"
#include "games/mahjong/formats/json_fields.h"
#include "games/mahjong/formats/json_games.h"
#include "games/mahjong/formats/mjai/events.h"
#include "games/mahjong/formats/mjai/writer.h"
#include "games/mahjong/formats/tenhou6/codes.h"
#include "games/mahjong/sample_log.h"
#include "games/picture.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/played_game.h"

static const Format *const formats[] = {&mjai_format, &tenhou6_format};

static Findings *read_text(const Format *format, const char *text)
{
    g_assert_true(format->recognises(&(RecordFile){"record", text, strlen(text)}));
    return format_read_text(format, text, strlen(text));
}

static const CheckedGame *only_game(const Findings *findings)
{
    g_assert_cmpstr(findings->reasons->len > 0 ? findings->reasons->pdata[0] : NULL, ==, NULL);
    g_assert_cmpuint(findings->games->len, ==, 1);
    return findings->games->pdata[0];
}

/* A claim that another outranked comes back as a pass. */
static void assert_same_play(const CheckedGame *read, const CheckedGame *written)
{
    g_assert_cmpmem(&read->tallies, sizeof(Tallies), &written->tallies, sizeof(Tallies));
    g_assert_cmpint(read->cut_short, ==, written->cut_short);
    g_assert_cmpuint(read->record.action_count, ==, written->record.action_count);
    for (size_t i = 0; i < read->record.action_count; i++) {
        Action action = written->record.actions[i];

        if (read->record.actions[i] != ACTION_PASS || action < ACTION_CHI || action > ACTION_RON) {
            g_assert_cmpint(read->record.actions[i], ==, action);
        }
    }
}

typedef struct {
    const char *name, *changes;
} Ruleset;

static const Ruleset rulesets[] = {
    {"east", "{}"},
    {"south", "{\"length\": \"south\", \"extension\": true}"},
    {"plain", "{\"red_fives\": false, \"open_tanyao\": false}"},
    {"one-winner", "{\"multiple_ron\": false, \"abortive_draws\": false}"},
    {"endings", "{\"busting\": false, \"extension\": true, \"extension_repeats\": false, "
                "\"tenpai_stop\": false}"},
    {"no-oka-or-ura", "{\"oka\": false, \"ura_dora\": false, \"uma\": [15, 5, -5, -15]}"},
    {"points", "{\"starting_points\": 5000, \"target_points\": 7700, \"uma\": [9, 2, 0, -11]}"},
};

static void test_round_trip(gconstpointer data)
{
    g_autofree MahjongRules *rules = game_new_rules(&mahjong_game, NULL, NULL);
    g_autoptr(json_t) changes = json_loads(((const Ruleset *)data)->changes, 0, NULL);

    g_assert_true(options_read(mahjong_game.rule_options, rules, changes, NULL));
    for (int deal = 0; deal < 20; deal++) {
        g_autoptr(PlayedGame) played =
            played_game_new(&mahjong_game, rules, deal, 1 + deal % 4 * 3, G_MAXUINT);
        const Format *format = formats[deal / 4 % 2];
        g_autofree char *text = format_write_text(format, &played->game);
        g_autoptr(Findings) findings = read_text(format, text);
        const CheckedGame *game = only_game(findings);
        g_autofree char *again = format_write_text(format, game);

        assert_same_play(game, &played->game);
        g_assert_cmpmem(game->record.rules, sizeof *rules, rules, sizeof *rules);
        g_assert_cmpstr(again, ==, text);

        /* Without the rules, some are found that give the same scores. */
        g_autoptr(GString) bare = g_string_new(text);
        g_string_replace(bare, "magure_rules", "other", 1);
        g_autoptr(Findings) inferred = read_text(format, bare->str);
        for (int seat = 0; rules->target_points == 30000 && seat < MAHJONG_SEATS; seat++) {
            g_assert_cmpint(only_game(inferred)->tallies.counts[seat][TALLY_SCORE], ==,
                            game->tallies.counts[seat][TALLY_SCORE]);
        }
    }
}

/* A record cannot show the passes that end it. */
static void test_cut_short(void)
{
    g_autofree void *rules = game_new_rules(&mahjong_game, NULL, NULL);

    for (guint actions = 0; actions < 200; actions += 3) {
        g_autoptr(PlayedGame) played = played_game_new(&mahjong_game, rules, 1, 2, actions);
        g_autofree char *text = format_write_text(formats[actions % 2], &played->game);
        g_autoptr(Findings) findings = read_text(formats[actions % 2], text);

        g_assert_true(only_game(findings)->cut_short);
        g_assert_cmpuint(only_game(findings)->record.action_count, <=, actions);
        g_assert_cmpuint(only_game(findings)->record.action_count + 3, >=, actions);
    }
}

/* The second reading finds its events remembered from the first. */
static void test_remembered_events(void)
{
    g_autofree void *rules = game_new_rules(&mahjong_game, NULL, NULL);
    g_autoptr(PlayedGame) played = played_game_new(&mahjong_game, rules, 3, 4, G_MAXUINT);
    g_autofree char *written = format_write_text(&mjai_format, &played->game);
    g_autoptr(GString) text = g_string_new(written);
    int lines = 0;

    g_string_replace(text, "\"actor\":", "\"actor\": ", 0);
    g_string_replace(text, "\"tsumogiri\":true", "\n \"tsumogiri\":true", 0);
    for (int reading = 0; reading < 2; reading++) {
        g_autoptr(Findings) findings = read_text(&mjai_format, text->str);

        assert_same_play(only_game(findings), &played->game);
    }

    const char *draw = strstr(text->str, "{\"type\":\"tsumo\"");
    g_string_append_len(text, draw, (gssize)strcspn(draw, "\n"));
    for (const char *at = text->str; *at != '\0'; at++) {
        lines += *at == '\n';
    }

    g_autofree char *reason = g_strdup_printf("line %d: tsumo: it comes after end_game", lines + 1);
    g_autoptr(Findings) findings = read_text(&mjai_format, text->str);
    g_assert_cmpuint(findings->reasons->len, ==, 1);
    assert_contains(findings->reasons->pdata[0], reason);
}

static void keep_table(const Frame *frame, void *table)
{
    *(MahjongTable *)table = *(const MahjongTable *)frame->view.public_part;
}

static void assert_ends_as_logged(const CheckedGame *game, const char *log)
{
    g_auto(GStrv) hands = g_strsplit(log, "start_kyoku", -1);
    g_auto(GStrv) draws = g_strsplit(hands[g_strv_length(hands) - 1], "\"tsumo\"", -1);
    MahjongTable last;

    g_assert_true(picture_each_frame(&game->record, &(Viewpoint){.reveal = REVEAL_HANDS},
                                     keep_table, &last, NULL));
    g_assert_cmpint(LIVE_DRAWS - last.draws_left, ==, g_strv_length(draws) - 1);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *text = format_write_text(formats[i], game);
        g_autoptr(Findings) again = read_text(formats[i], text);

        g_assert_cmpuint(record_digest(&only_game(again)->record), ==,
                         record_digest(&game->record));
    }
}

/* The simulator deals on after a log's last line, which no export or picture may show. */
static void test_nothing_made_up(void)
{
    g_autofree void *rules = game_new_rules(&mahjong_game, NULL, NULL);
    g_autoptr(PlayedGame) played = played_game_new(&mahjong_game, rules, 7, 1, 300);
    g_autofree char *whole = format_write_text(&mjai_format, &played->game);

    assert_contains(whole, "end_kyoku");
    assert_contains(whole, "ankan");
    assert_contains(whole, "kakan");
    for (const char *end = strstr(whole, "start_kyoku"); (end = strchr(end + 1, '\n')) != NULL;) {
        g_autofree char *log = g_strndup(whole, end - whole);
        g_autoptr(Findings) findings = read_text(&mjai_format, log);

        assert_ends_as_logged(only_game(findings), log);
    }
}

static char *write_sample(const Format *format, Findings **sample)
{
    g_autofree char *log = sample_log(NULL);

    *sample = read_text(&tenhou_format, log);
    return format_write_text(format, only_game(*sample));
}

/* The sample game with one thing changed. Each ' stands for ". */
typedef struct {
    const char *name;
    const Format *format;
    const char *pattern, *replacement;
    const char *reason; /* NULL if it is still the same game */
} Edit;

static const Edit edits[] = {
    {"mjai/windows", &mjai_format, "\n", "\r\n\r\n"},
    {"mjai/byte-order-mark", &mjai_format, "\\A", "\uFEFF"},
    {"mjai/one-list", &mjai_format, "(?s)\\A(.*?)\n(.*)\\z", "[\\1,\n\\2]"},
    {"mjai/indented", &mjai_format, ",'", ",\n  '"},
    {"mjai/no-payments", &mjai_format, ",'deltas':\\[.*?\\]", ""},
    {"mjai/no-scores", &mjai_format, ",'scores':\\[.*?\\]|,'kyotaku':0", ""},
    {"mjai/no-marks", &mjai_format, ",'tsumogiri':false", ""},
    {"mjai/reals", &mjai_format, "25000(,2|\\])", "25000.0\\1"},
    {"mjai/other-events", &mjai_format, "\\A", "{'type':'hello'}\n"},
    {"mjai/unknown-event", &mjai_format, "dahai", "Dahai",
     ": a seat's event has the unknown type \"Dahai\""},
    {"mjai/no-type", &mjai_format, "'type':'dahai',", "", ": a seat's event has no \"type\""},
    {"mjai/bad-tile", &mjai_format, "'pai':'\\w+'", "'pai':'5z'",
     "line 3: tsumo: pai needs tiles such as"},
    {"mjai/masked", &mjai_format, "('tsumo','actor':1,'pai':')\\w+", "\\1?", "one seat's view"},
    {"mjai/three-players", &mjai_format, "'tehais':\\[\\[.*?\\],", "'tehais':[",
     "line 2: start_kyoku: a three-player"},
    {"mjai/bad-seat", &mjai_format, "'actor':0", "'actor':4",
     "line 3: tsumo: actor must be a whole number from 0 to 3"},
    {"mjai/bad-meld", &mjai_format, "'consumed':\\['\\w+'", "'consumed':['C'", "the tiles make no"},
    {"mjai/wrong-payment", &mjai_format, "'deltas':\\[0,", "'deltas':[100,",
     "payments: the record has 100"},
    {"mjai/wrong-final-score", &mjai_format, "('end_game','scores':\\[)", "\\g<1>1",
     "final scores"},
    {"mjai/bad-rules", &mjai_format, "'uma':\\[20", "'uma':[21", "magure_rules: uma must"},
    {"mjai/cut-off", &mjai_format, "(?s)('hora').*", "\\1", "the JSON is cut off"},
    {"tenhou6/indented", &tenhou6_format, ",", ",\r\n "},
    {"tenhou6/link", &tenhou6_format, "(.+)", "\uFEFFhttps://tenhou.net/6/#json=\\1&ts=0\r"},
    {"tenhou6/cut-link", &tenhou6_format, "(.*'log').*", "https://tenhou.net/6/#json=\\1",
     "line 1: the JSON is cut off"},
    {"tenhou6/last-comma", &tenhou6_format, "}\n", ",}", "line 1: the JSON is damaged"},
    {"tenhou6/no-rules", &tenhou6_format, "magure_rules", "other"},
    {"tenhou6/other-yaku-names", &tenhou6_format, "断幺九", "All Simples"},
    {"tenhou6/win-in-romaji", &tenhou6_format, "和了", "Agari"},
    {"tenhou6/wrong-fu-in-english", &tenhou6_format, "30符", "40Fu", "fu: the record has 40"},
    {"tenhou6/wrong-yaku", &tenhou6_format, "断幺九", "平和", "han for pinfu"},
    {"tenhou6/wrong-fu", &tenhou6_format, "30符", "40符", "fu: the record has 40"},
    {"tenhou6/three-players", &tenhou6_format, "般", "三般", "a three-player game"},
    {"tenhou6/bad-tile", &tenhou6_format, "25000\\],\\[\\d+", "25000],[48",
     "dora indicators: item 1 is not a tile"},
    {"tenhou6/unknown-result", &tenhou6_format, "和了", "?",
     "hand 1 (East 1): the result is of no known kind"},
    {"tenhou6/wrong-result", &tenhou6_format, "\\.\\d\\]}", ".3]}", "results with uma"},
};

static char *apply_edit(const char *text, const char *quoted_pattern,
                        const char *quoted_replacement)
{
    g_autofree char *pattern = g_strdelimit(g_strdup(quoted_pattern), "'", '"');
    g_autofree char *replacement = g_strdelimit(g_strdup(quoted_replacement), "'", '"');
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    char *edited = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);

    g_assert_cmpstr(edited, !=, text);
    return edited;
}

static void test_edit(gconstpointer data)
{
    const Edit *edit = data;
    g_autoptr(Findings) sample = NULL;
    g_autofree char *text = write_sample(edit->format, &sample);
    g_autofree char *edited = apply_edit(text, edit->pattern, edit->replacement);
    g_autoptr(Findings) findings = read_text(edit->format, edited);

    if (edit->reason == NULL) {
        assert_same_play(only_game(findings), only_game(sample));
    } else {
        g_assert_cmpuint(findings->games->len, ==, 0);
        g_assert_cmpuint(findings->reasons->len, ==, 1);
        assert_contains(findings->reasons->pdata[0], edit->reason);
    }
}

static void test_damage_loses_one_game(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(Findings) sample = NULL;
        g_autofree char *text = write_sample(formats[i], &sample);
        g_autofree char *joined =
            g_strdup_printf("%s%.*s\n%s", text, (int)strlen(text) / 2, text, text);
        g_autoptr(Findings) findings = read_text(formats[i], joined);

        g_assert_cmpuint(findings->games->len, ==, 2);
        g_assert_cmpuint(findings->reasons->len, ==, 1);
        assert_contains(findings->reasons->pdata[0], "the JSON is cut off");
    }
}

/* Moves every seat of an event one place on. */
static void move_seats(json_t *event)
{
    static const char *const seats[] = {"actor", "target", "oya"};
    static const char *const lists[] = {"names", "tehais", "scores", "deltas"};

    for (size_t i = 0; i < G_N_ELEMENTS(seats); i++) {
        json_t *seat = json_object_get(event, seats[i]);

        json_integer_set(seat, seat_after((int)json_integer_value(seat), 1));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        json_t *list = json_object_get(event, lists[i]);

        json_array_insert(list, 0, json_array_get(list, MAHJONG_SEATS - 1));
        json_array_remove(list, MAHJONG_SEATS);
    }
}

static void test_other_first_dealer(void)
{
    g_autoptr(Findings) sample = NULL;
    g_autofree char *text = write_sample(&mjai_format, &sample);
    g_autoptr(GString) moved = g_string_new(NULL);

    for (char *rest = text, *line; *(line = strsep(&rest, "\n")) != '\0';) {
        g_autoptr(json_t) event = json_loads(line, 0, NULL);

        move_seats(event);
        g_autofree char *written = json_to_line(event);
        g_string_append_printf(moved, "%s\n", written);
    }

    g_autoptr(Findings) findings = read_text(&mjai_format, moved->str);
    assert_contains(moved->str, "\"kyoku\":1,\"honba\":0,\"kyotaku\":0,\"oya\":1");
    assert_same_play(only_game(findings), only_game(sample));
    g_assert_cmpstr(only_game(findings)->names[1], ==, only_game(sample)->names[1]);
}

static void test_title_line(void)
{
    g_autoptr(Findings) sample = NULL;
    g_autofree char *text = write_sample(&mjai_format, &sample);
    g_autofree char *titled = g_strconcat("# my game\n", text, NULL);
    g_autoptr(Findings) findings = read_text(&mjai_format, titled);

    g_assert_cmpuint(findings->games->len, ==, 1);
    assert_contains(findings->reasons->pdata[0], "line 1: the JSON is damaged");
}

static void test_escaped_link(void)
{
    g_autoptr(Findings) sample = NULL;
    g_autofree char *text = write_sample(&tenhou6_format, &sample);
    g_autofree char *escaped = g_uri_escape_string(g_strchomp(text), NULL, FALSE);
    g_autofree char *link = g_strconcat("https://tenhou.net/5/#json=", escaped, "&ts=0", NULL);
    g_autoptr(Findings) findings = read_text(&tenhou6_format, link);

    assert_same_play(only_game(findings), only_game(sample));
}

static void test_shift_jis(void)
{
    g_autoptr(Findings) findings =
        read_text(&tenhou6_format, "{\"name\":[\"\x93\x8c\"],\"log\":[]}");

    g_assert_cmpstr(findings->reasons->pdata[0], ==, "line 1: not UTF-8 text; save it as UTF-8");
}

static void test_tile_names(void)
{
    static const char *const others[] = {"", "?", "0m", "1z", "5Mr", "5mrr", "1mr", "EE", "e", "9"};

    for (int tile = 0; tile < TILE_FACES; tile++) {
        g_assert_cmpint(mjai_tile_parse(mjai_tile_name(tile)), ==, tile);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_assert_cmpint(mjai_tile_parse(others[i]), ==, TILE_NONE);
    }
}

static void test_ending_names(void)
{
    static const struct {
        const char *name;
        HandEnding ending;
    } spellings[] = {
        {"Exhaustive Draw", END_EXHAUSTIVE},
        {"Mangan at Draw", END_NAGASHI},
        {"Kyuushu Kyuuhai", END_NINE_TERMINALS},
        {"Kyūshu kyūhai", END_NINE_TERMINALS},
        {"kyushu_kyuhai", END_NINE_TERMINALS},
        {"Nine Terminal Abortion", END_NINE_TERMINALS},
        {"Suufon Renda", END_FOUR_WINDS},
        {"sufuurenta", END_FOUR_WINDS},
        {"Suucha Riichi", END_FOUR_RIICHI},
        {"Four Riichi Abortion", END_FOUR_RIICHI},
        {"四開槓", END_FOUR_KANS},
        {"Four Kan Abortion", END_FOUR_KANS},
        {"Sanchahou", END_TRIPLE_RON},
        {"Three Ron Abortion", END_TRIPLE_RON},
    };
    HandEnding read = END_RON;

    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_assert_true(ending_parse(spellings[i].name, &read));
        g_assert_cmpint(read, ==, spellings[i].ending);
    }
    for (HandEnding ending = END_NAGASHI; ending <= END_TRIPLE_RON; ending++) {
        g_assert_true(ending_parse(tenhou6_ending_name(ending), &read) && read == ending);
        g_assert_true(ending_parse(mjai_draw_reason(ending), &read) && read == ending);
    }
    g_assert_true(ending_is_any_draw("Ryuukyoku"));
    g_assert_false(ending_parse("", &read) || ending_parse("four", &read) ||
                   ending_is_any_draw(""));
}

static void test_object_limit(void)
{
    g_autofree char *padding = g_strnfill(JSON_OBJECT_LIMIT, ' ');
    g_autofree char *text = g_strconcat("{\"log\":", padding, "[]}", NULL);
    g_autoptr(Findings) findings = read_text(&tenhou6_format, text);

    g_assert_cmpstr(findings->reasons->pdata[0], ==,
                    "line 1: an object is larger than the limit of 4 MiB");
}

/* Without them the score would be made up. */
static void test_ura_dora_needed(void)
{
    g_autofree void *rules = game_new_rules(&mahjong_game, NULL, NULL);
    g_autoptr(PlayedGame) played = played_game_new(&mahjong_game, rules, 1, 1000, G_MAXUINT);
    g_autofree char *text = format_write_text(&mjai_format, &played->game);
    g_autofree char *edited = apply_edit(text, "'(ura_markers|deltas|scores)'", "'old_\\1'");
    g_autoptr(Findings) findings = read_text(&mjai_format, edited);

    g_assert_cmpuint(findings->games->len, ==, 0);
    assert_contains(findings->reasons->pdata[0], "leaves out the ura dora");
}

static void write_for_seat_one(void *out, const void *event)
{
    mjai_write_event(out, event, 1);
}

static void test_masking(void)
{
    g_autoptr(Findings) sample = NULL;
    g_autofree char *open = write_sample(&mjai_format, &sample);
    g_autofree char *draws_hidden =
        apply_edit(strchr(open, '\n') + 1, "('tsumo','actor':[023],'pai':')\\w+", "\\1?");
    g_autofree char *expected =
        apply_edit(draws_hidden, "'tehais':\\[\\[.*?\\],(\\[.*?\\]).*", "'tehais':[#,\\1,#,#]}");
    g_autoptr(GString) masked = g_string_new(NULL);
    const Record *record = &only_game(sample)->record;

    g_free(record_replay(record, record->action_count, &(Sink){write_for_seat_one, masked}, NULL));
    g_autofree char *folded = apply_edit(masked->str, "\\[('\\?',){12}'\\?'\\]", "#");
    g_assert_cmpstr(folded, ==, expected);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/json-formats/round-trip", rulesets, test_round_trip);
    add_test_rows("/json-formats/edit", edits, test_edit);
    g_test_add_func("/json-formats/cut-short", test_cut_short);
    g_test_add_func("/json-formats/remembered-events", test_remembered_events);
    g_test_add_func("/json-formats/nothing-made-up", test_nothing_made_up);
    g_test_add_func("/json-formats/damage-loses-one-game", test_damage_loses_one_game);
    g_test_add_func("/json-formats/other-first-dealer", test_other_first_dealer);
    g_test_add_func("/json-formats/title-line", test_title_line);
    g_test_add_func("/json-formats/escaped-link", test_escaped_link);
    g_test_add_func("/json-formats/shift-jis", test_shift_jis);
    g_test_add_func("/json-formats/tile-names", test_tile_names);
    g_test_add_func("/json-formats/ending-names", test_ending_names);
    g_test_add_func("/json-formats/object-limit", test_object_limit);
    g_test_add_func("/json-formats/ura-dora-needed", test_ura_dora_needed);
    g_test_add_func("/json-formats/masking", test_masking);
    return g_test_run();
}
