#include "games/mahjong/formats/formats.h"
#include "games/mahjong/formats/tenhou/codes.h"
#include "games/mahjong/majiang.h"
#include "games/mahjong/sample_log.h"
#include "games/mahjong/tallies.h"
#include "games/mahjong/words.h"
#include "support/cli.h"
#include "support/files.h"

#define OWARI " owari='240,-16.0,280,8.0,-90,-59.0,570,67.0'"
#define WHOLE "Ann Bo 雀 Di: -16000 8000 -59000 67000"
#define HAND_1 "hand 1 (East 1)"
#define HAND_2 "hand 2 (East 2)"
#define FIRST_WIN HAND_1 ", action 7: the win of seat 1: "

static const char ends_with_third_deal[] =
    "<INIT seed='2,0,0,0,0,99' ten='240,280,-90,570' oya='2' hai0='0,1,2,3,4,5,6,7,8,9,10,11,12'"
    " hai1='13,14,15,16,17,18,19,20,21,22,23,24,25' hai2='26,27,28,29,30,31,32,33,34,35,36,37,38'"
    " hai3='39,40,41,42,43,44,45,46,47,48,49,50,51'/></mjloggm>";

typedef struct {
    const char *name;
    const char *outcome; /* the names and results, or the reason for rejection */
    const char *edits[13];
} Variant;

static const Variant accepted[] = {
    {"as-written", WHOLE, {NULL}},
    {"byte-order-mark", WHOLE, {"<mjloggm", "\xef\xbb\xbf<?xml version='1.0'?><!-- x --><mjloggm"}},
    {"crlf", WHOLE, {"\n", "\r\n"}},
    {"no-shuffle-or-lobby", WHOLE, {"<SHUFFLE seed='' ref=''/>", "", " lobby='0'", ""}},
    {"east-only-and-fast", WHOLE, {"'169'", "'225'"}},
    {"riichi-without-scores", WHOLE, {" ten='240,250,250,250'", ""}},
    {"disconnections",
     WHOLE,
     {"<TAIKYOKU", "<BYE who='3'/><TAIKYOKU", "<D58/>", "<BYE who='2'/><D58/><UN n2='Other'/>",
      "</mjloggm>", "<BYE who='0'/></mjloggm>"}},
    {"unknown-elements", WHOLE, {"<V133/>", "<CHAT text='hi'/><V133/>"}},
    {"signs-and-spaces", WHOLE, {"250,30,", "250, +30 ,"}},
    {"ura-dora-of-no-han", WHOLE, {"54,1'", "54,1,53,0'"}},
    {"winning-tile-not-among-the-hand", WHOLE, {"96,100' m=", "96' m="}},
    {"whole-results", WHOLE, {".0", ""}},
    {"no-final-result", WHOLE, {OWARI, ""}},
    {"old-uma",
     "Ann Bo 雀 Di: -11000 3000 -49000 57000",
     {OWARI, " owari='240,-11,280,3,-90,-49,570,57'"}},
    {"tournament-uma",
     "Ann Bo 雀 Di: -16000 8000 -69000 77000",
     {"lobby='0'", "lobby='1' csrule='0,0,,,,,,,,,,,,,,,,,,,,10,-10,-30,,'", "-59.0,570,67.0",
      "-69.0,570,77.0"}},
    {"rounded-results",
     "Ann Bo 雀 Di: -16000 8400 -59400 67000",
     {"ten='250,250,250,250'", "ten='250,254,246,250'", "250,30,250,-20", "254,30,246,-20",
      "240,280,230,250", "240,284,226,250", "280,0,230,", "284,0,226,", "280,8.0,-90",
      "284,8,-94"}},
    {"no-red-fives",
     "Ann Bo 雀 Di: -16000 7000 -58000 67000",
     {"'169'", "'171'", "2000,0' yaku='8,1,54,1'", "1000,0' yaku='8,1'", "250,30,250,-20",
      "250,20,250,-10", "240,280,230,250", "240,270,240,250", "280,0,230,", "270,0,240,",
      "280,8.0,-90,-59.0", "270,7,-80,-58"}},
    {"tournament-without-busting",
     "Ann Bo 雀 Di: cut short",
     {"lobby='0'", "csrule=''", OWARI, "", "</mjloggm>", ends_with_third_deal}},
    {"undecodable-name", "%FF%FE Bo 雀 Di: -16000 8000 -59000 67000", {"%41%6E%6E", "%FF%FE"}},
    {"no-names", "seat 0 seat 1 seat 2 seat 3: -16000 8000 -59000 67000", {"<UN ", "<X "}},
    {"stops-between-hands",
     "Ann Bo 雀 Di: cut short",
     {"<INIT seed='1", "<!--", "</mjloggm>", "--></mjloggm>"}},
    {"stops-in-a-hand",
     "Ann Bo 雀 Di: cut short",
     {"<V1/>", "<RYUUKYOKU owari=''/><!--", "</mjloggm>", "--></mjloggm>"}},
};

static const Variant damaged[] = {
    {"three-players",
     "<GO>: a three-player game; only four-player mahjong is supported",
     {"'169'", "'185'"}},
    {"chips", "<GO>: a parlour (chip) game, whose rules are not supported", {"'169'", "'553'"}},
    {"no-rules", "<INIT>: no <GO> element before it gives the rules", {"<GO ", "<X "}},
    {"no-hands", "the record has no hands", {"<TAIKYOKU", "<!--", "</mjloggm>", "--></mjloggm>"}},
    {"entities",
     "a DOCTYPE, and with it any entity, is not allowed",
     {"<mjloggm", "<!DOCTYPE mjloggm [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><mjloggm", "Bo",
      "&b;"}},
    {"nesting", "elements are nested more than 8 deep", {"<GO", "<a><a><a><a><a><a><a><a><GO"}},
    {"cut-off",
     HAND_2 ", action 6: the XML is cut off at line 10, column 1 (no element found)",
     {"</mjloggm>\n", ""}},
    {"stray-bracket",
     HAND_2 ", action 2: the XML is damaged at line 8, column 8 (not well-formed (invalid token))",
     {"<E50/>", "<<E50/>"}},
    {"no-such-tile",
     HAND_1 ", action 5: <V136>: tiles are numbered from 0 to 135",
     {"V133", "V136"}},
    {"tile-twice",
     HAND_1 ", action 5: <V132>: tile 132 (7z) comes from the wall twice",
     {"V133", "V132"}},
    {"no-such-seat",
     HAND_1 ", action 3: <N>: who=\"4\" should be 1 number from 0 to 3",
     {"<N who='1'", "<N who='4'"}},
    {"no-such-meld",
     HAND_1 ", action 3: <N>: m=\"65535\" is no meld of four-player mahjong",
     {"m='22635'/>", "m='65535'/>"}},
    {"short-deal",
     HAND_1 ", action 1: <INIT>: hai0=\"0,4,8,12,16,20,60,64,68,76,80,104\" should be 13 numbers "
            "from 0 to 135",
     {"104,105", "104"}},
    {"no-payments", HAND_1 ", action 7: <AGARI>: sc is missing", {"sc='240,0,250", "x='"}},
    {"wrong-dealer",
     HAND_2 ", action 1: <INIT>: oya=\"2\" is not this round's dealer",
     {"oya='1'", "oya='2'"}},
    {"other-indicator",
     HAND_1 ", action 7: <AGARI>: doraHai is not the indicators that were turned over",
     {"doraHai='108'", "doraHai='2'"}},
    {"play-after-the-result",
     HAND_1 ", action 8: <T2>: it comes outside any hand",
     {"<INIT seed='1", "<T2/><INIT seed='1"}},
};

static const Variant illegal[] = {
    {"tile-not-held",
     HAND_1 ", action 4: seat 1 discards 4z, but it does not hold that tile",
     {"E116", "E122"}},
    {"draw-out-of-turn",
     HAND_1 ", action 5: seat 3 draws 7z, but it is not that seat's turn",
     {"V133", "W133"}},
    {"missing-draw", HAND_1 ", action 5: seat 2 discards without having drawn", {"<V133/>", ""}},
    {"missing-discard",
     HAND_2 ", action 2: seat 2 draws 1m, but it is not that seat's turn",
     {"<E50/>", ""}},
    {"riichi-in-noten",
     HAND_1 ", action 6: seat 2 declares riichi with 8s, but the rules do not allow that here",
     {"<F100/>", "<REACH who='2' step='1'/><F100/>"}},
    {"call-without-the-tiles",
     HAND_1 ", action 3: seat 2 calls pon on 6p, but the rules do not allow that here",
     {"<N who='1' m='22635'", "<N who='2' m='22634'"}},
    {"call-of-another-tile",
     HAND_1 ", action 3: seat 1 calls pon on 7p, but the rules do not allow that here",
     {"m='22635'/>", "m='24171'/>"}},
    {"no-open-tanyao",
     HAND_1 ", action 7: seat 1 calls ron on 8s, but that tile was not on offer, or the hand is "
            "furiten or has no yaku",
     {"'169'", "'173'"}},
    {"incomplete-hand",
     HAND_1 ", action 7: seat 1 calls ron on 7z, but that tile does not complete its hand",
     {"F100", "F133", "machi='100'", "machi='133'"}},
    {"other-winning-hand",
     FIRST_WIN "the winner's copies of 2m: the record has 0, the rules give 1",
     {"hai='5,9", "hai='21,9"}},
    {"other-discarder",
     FIRST_WIN "the seat that dealt in: the record has 3, the rules give 2",
     {"who='1' fromWho='2'", "who='1' fromWho='3'"}},
    {"other-yaku",
     FIRST_WIN "han for pinfu: the record has 1, the rules give 0",
     {"yaku='8,1", "yaku='7,1"}},
    {"other-fu", FIRST_WIN "fu: the record has 40, the rules give 30", {"30,2000", "40,2000"}},
    {"other-value",
     FIRST_WIN "the hand's value: the record has 2600, the rules give 2000",
     {"30,2000", "30,2600"}},
    {"other-payment",
     FIRST_WIN "payments: the record has 0 3000 0 -2000, the rules give 0 3000 -2000 0",
     {"250,-20,250,0", "250,0,250,-20"}},
    {"no-deposit",
     HAND_1 ": scores after the hand: the record has 25000 28000 23000 25000, the rules give 24000 "
            "28000 23000 25000",
     {"sc='240,0,250", "sc='250,0,250"}},
    {"indicator-without-a-kan",
     HAND_1 ": dora indicators: the record has 2, the rules give 1",
     {"<V133/>", "<DORA hai='2'/><V133/>"}},
    {"early-draw",
     HAND_1 ", action 7: the record has an exhaustive draw, but by the rules play goes on",
     {"<AGARI ba='0,1'", "<RYUUKYOKU"}},
    {"no-result", HAND_1 ", action 7: the hand has no result", {"<AGARI ba='0,1'", "<X"}},
    {"other-honba",
     "hand 2 (East 2, 1 honba): by the rules this hand is East 2",
     {"seed='1,0,0", "seed='1,1,0"}},
    {"other-sticks",
     HAND_2 ": riichi sticks on the table: the record has 1, the rules give 0",
     {"seed='1,0,0", "seed='1,0,1"}},
    {"other-scores",
     HAND_2 ": scores at the deal: the record has 24000 28000 25000 23000, the rules give 24000 "
            "28000 23000 25000",
     {"240,280,230,250", "240,280,250,230"}},
    {"early-end",
     HAND_1 ": the record ends the game, but by the rules it goes on",
     {"-20,250,0'/>", "-20,250,0'" OWARI "/><!--", "</mjloggm>", "--></mjloggm>"}},
    {"play-after-a-bust",
     "hand 3 (East 3): by the rules the game ended before this hand",
     {OWARI, "", "</mjloggm>", ends_with_third_deal}},
    {"other-final-score",
     HAND_2 ": final scores: the record has 24000 28000 -9000 57100, the rules give 24000 28000 "
            "-9000 57000",
     {"570,", "571,"}},
    {"other-result",
     HAND_2 ": results with uma: the record has -15000 7000 -59000 67000, the rules give -16000 "
            "8000 -59000 67000",
     {"-16.0,280,8.0", "-15.0,280,7.0"}},
};

/* What is stored must give the same tallies when it is replayed. */
static void describe_game(void *context, int number, const CheckedGame *game)
{
    const char *const *names = game->names;
    int32_t results[MAHJONG_SEATS];
    Tallies again;

    g_assert_cmpint(number, ==, 0);
    g_assert_true(record_tally(&game->record, &again, NULL));
    g_assert_cmpmem(&again, sizeof again, &game->tallies, sizeof again);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        results[seat] = again.counts[seat][MAHJONG_RESULT];
    }

    g_autofree char *words = points_words(results);
    g_string_append_printf(context, "%s %s %s %s: %s", names[0], names[1], names[2], names[3],
                           game->cut_short ? "cut short" : words);
}

static void keep_reason(void *context, G_GNUC_UNUSED int number, const char *reason)
{
    g_string_append(context, reason);
}

static char *read_log(const char *bytes, size_t size)
{
    RecordFile file = {"log", bytes, size};
    GString *outcome = g_string_new(NULL);

    if (tenhou_format.recognises(&file)) {
        tenhou_format.read(&file, &(GameReceiver){describe_game, keep_reason, outcome});
    }
    return g_string_free(outcome, FALSE);
}

static void test_variant(gconstpointer data)
{
    const Variant *row = data;
    g_autofree char *log = sample_log(row->edits);
    g_autofree char *outcome = read_log(log, strlen(log));

    g_assert_cmpstr(outcome, ==, row->outcome);
}

static void test_utf16(void)
{
    g_autofree char *log = sample_log(NULL);
    gsize size = 0;
    g_autofree char *wide = g_convert(log, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    g_autofree char *outcome = read_log(wide, size);

    g_assert_cmpstr(outcome, ==, WHOLE);
}

static void test_size_limit(void)
{
    g_autofree char *padding = g_strnfill(TENHOU_SIZE_LIMIT, ' ');
    g_autofree char *log = sample_log((const char *[]){"<TAIKYOKU oya='0'/>", padding, NULL});
    g_autofree char *outcome = read_log(log, strlen(log));

    g_assert_cmpstr(outcome, ==, "larger than the limit of 4 MiB for a Tenhou log");
}

/* Whatever becomes of a digit, the log is judged, and without undefined behaviour. */
static void test_changed_digits(void)
{
    g_autofree char *log = sample_log(NULL);
    Rng rng = rng_new(1);
    int rejections = 0;

    for (char *digit = log; (digit = strpbrk(digit + 1, "0123456789")) != NULL;) {
        char original = *digit;

        *digit = (char)('0' + (original - '0' + 1 + rng_below(&rng, 9)) % 10);

        g_autofree char *outcome = read_log(log, strlen(log));
        g_assert_cmpstr(outcome, !=, "");
        rejections += strstr(outcome, "-16000 8000 -59000 67000") == NULL;
        *digit = original;
    }
    g_assert_cmpint(rejections, >, 200);
}

static void test_meld_codes(void)
{
    static const struct {
        int code, seat;
        Meld meld;
    } rows[] = {
        {(3 * 3 + 1) << 10 | 4 | 3, 2, {MELD_CHI, 3, true, 1, TILE_RED_FIVES, TILE_NONE}},
        {(13 * 3) << 9 | 8 | 2, 0, {MELD_PON, 13, false, 2, 13, TILE_NONE}},
        {(13 * 3) << 9 | 16 | 1, 3, {MELD_ADDED_KAN, 13, true, 0, 13, TILE_RED_FIVES + 1}},
        {89 << 8 | 1, 1, {MELD_OPEN_KAN, 22, true, 2, 22, TILE_NONE}},
        {132 << 8, 1, {MELD_CLOSED_KAN, 33, false, 1, TILE_NONE, TILE_NONE}},
    };
    Meld meld;

    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_assert_true(tenhou_meld(rows[i].code, rows[i].seat, true, &meld));
        g_assert_cmpmem(&meld, sizeof meld, &rows[i].meld, sizeof meld);
    }
}

/* Two logs are marked east-only, yet play on into South with a seat past 30,000. */
static void test_real_logs(void)
{
    static const char *const oddities[][2] = {
        {"pantheon/doubleron_and_riichi.xml.gz", "hand 7 (South 1): by the rules the game ended"},
        {"pantheon/west.xml.gz", "hand 8 (South 1): by the rules the game ended"},
    };
    g_autofree char *folder = shared_data("mahjong/mjlog");

    if (folder == NULL) {
        return;
    }
    scratch_enter();

    g_autoptr(Outcome) outcome = magure("import '%s' --out run.db --format json", folder);
    g_autoptr(json_t) summary = json_loads(outcome->out, 0, NULL);
    g_autoptr(json_t) expected =
        json_pack("{si si si}", "imported", 66, "cut_short", 1, "duplicates", 0);
    const json_t *rejected = json_object_get(summary, "rejected");
    const char *key = NULL;
    const json_t *value = NULL;

    assert_status(outcome, 2);
    json_object_foreach (expected, key, value) {
        g_assert_true(json_equal(json_object_get(summary, key), value));
    }
    g_assert_cmpint(json_array_size(rejected), ==, G_N_ELEMENTS(oddities));
    for (size_t i = 0; i < G_N_ELEMENTS(oddities); i++) {
        const json_t *rejection = json_array_get(rejected, i);

        assert_contains(json_string_value(json_object_get(rejection, "file")), oddities[i][0]);
        assert_contains(json_string_value(json_object_get(rejection, "reason")), oddities[i][1]);
    }
}

typedef struct {
    const char *name;
    bool tenpai_stop;
    int first_uma;
} OldLog;

static void check_old_rules(void *context, G_GNUC_UNUSED int number, const CheckedGame *game)
{
    const MahjongRules *rules = game->record.rules;
    const OldLog *row = context;

    g_assert_cmpint(rules->tenpai_stop, ==, row->tenpai_stop);
    g_assert_cmpint(rules->uma[0], ==, row->first_uma);
}

static void refuse_rejection(G_GNUC_UNUSED void *context, G_GNUC_UNUSED int number,
                             const char *reason)
{
    g_error("%s", reason);
}

static void test_old_log(gconstpointer data)
{
    OldLog row = *(const OldLog *)data;
    g_autofree char *name = g_strdup_printf("mahjong/mjlog/dnovikoff/%s.xml.gz", row.name);
    g_autoptr(GBytes) bytes = shared_bytes(name);

    if (bytes != NULL) {
        RecordFile file = {name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};

        tenhou_format.read(&file, &(GameReceiver){check_old_rules, refuse_rejection, &row});
    }
}

int main(int argc, char **argv)
{
    static const OldLog old_logs[] = {
        {"bug1", false, 20}, {"bye", true, 10}, {"shuffle", true, 10}};

    test_init(&argc, &argv);
    add_test_rows("/tenhou/accepts", accepted, test_variant);
    add_test_rows("/tenhou/damaged", damaged, test_variant);
    add_test_rows("/tenhou/illegal", illegal, test_variant);
    g_test_add_func("/tenhou/accepts/utf-16", test_utf16);
    g_test_add_func("/tenhou/size-limit", test_size_limit);
    g_test_add_func("/tenhou/changed-digits", test_changed_digits);
    g_test_add_func("/tenhou/meld-codes", test_meld_codes);
    g_test_add_func("/tenhou/real-logs", test_real_logs);
    add_test_rows("/tenhou/old-rules", old_logs, test_old_log);
    return g_test_run();
}
