#include "games/mahjong/formats/formats.h"

#include <math.h>

#include "base/error.h"
#include "base/text.h"
#include "games/mahjong/formats/json_fields.h"
#include "games/mahjong/formats/json_games.h"
#include "games/mahjong/formats/tenhou6/codes.h"
#include "games/mahjong/formats/tenhou6/order.h"
#include "games/mahjong/formats/tenhou6/writer.h"
#include "games/mahjong/rules/position.h"

#define LINK_MARK "#json="

enum { THOUSAND = 1000, LINK_GLANCE_BYTES = 64, LONGEST_QUOTE = 40 };

/* The items that describe a win. */
enum { WIN_SEAT, WIN_FROM, WIN_LIABLE, WIN_VALUE, WIN_YAKU };

static bool read_tiles(const json_t *list, const char *what, int fewest, int most, Tile *tiles,
                       GError **error)
{
    int count = (int)json_array_size(list);

    if (count < fewest || count > most) {
        return fail_input(error, "%s: %d tiles are too %s", what, count,
                          count > most ? "many" : "few");
    }
    for (int i = 0; i < count; i++) {
        tiles[i] = tenhou6_tile(json_number_value(json_array_get(list, i)));
        if (tiles[i] == TILE_NONE) {
            return fail_input(error, "%s: item %d is not a tile (11 to 47, or 51 to 53)", what,
                              i + 1);
        }
    }
    return true;
}

static bool read_deal(const json_t *entry, RecordedHand *hand, GError **error)
{
    const json_t *indicators = json_array_get(entry, ENTRY_INDICATORS);
    const json_t *ura = json_array_get(entry, ENTRY_URA_INDICATORS);
    const json_t *last_deal = json_array_get(entry, ENTRY_RESULT - ENTRY_SEAT_ITEMS);

    if (json_is_array(last_deal) && json_array_size(last_deal) == 0) {
        return fail_input(error, THREE_PLAYER_REFUSAL);
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        if (!read_tiles(json_array_get(entry, ENTRY_DEAL + seat * ENTRY_SEAT_ITEMS), "a deal",
                        DEALT_TILES, DEALT_TILES, hand->deals[seat], error)) {
            return false;
        }
    }
    hand->indicator_count = (int)json_array_size(indicators);
    hand->ura_count = (int)json_array_size(ura);
    return json_read_points(json_array_get(entry, ENTRY_SCORES), "the scores", hand->scores,
                            error) &&
           read_tiles(indicators, "dora indicators", 1, MAX_INDICATORS, hand->indicators, error) &&
           read_tiles(ura, "ura dora indicators", 0, MAX_INDICATORS, hand->ura_indicators, error);
}

/* Text such as "立直(1飜)" or "大三元(役満)". Other sites' converters have names of their own, and
 * then only the payments are checked. */
static void read_yaku(const char *text, RecordedWin *win)
{
    const char *worth = strchr(text, '(');

    for (Yaku yaku = 0; worth != NULL && yaku < YAKU_COUNT; yaku++) {
        size_t length = strlen(tenhou6_yaku_name(yaku));

        if (strncmp(text, tenhou6_yaku_name(yaku), length) == 0 &&
            (text[length] == '(' || text[length] == ' ')) {
            win->han[yaku] =
                yaku >= YAKU_TENHOU ? YAKUMAN_HAN : (uint8_t)g_ascii_strtoull(worth + 1, NULL, 10);
            return;
        }
    }
    win->unstated |= UNSTATED_YAKU;
}

/* A riichi whose discard is won pays no stick, but Mahjong Soul's converters long gave one to the
 * winner all the same. The scores at the next deal are right, and are checked. */
static void drop_unpaid_stick(const RecordedHand *hand, RecordedWin *win)
{
    int64_t surplus = 0, sticks = hand->sticks;
    bool declared = false; /* with the last discard, after which nothing happened */

    for (int i = 0; i < hand->step_count - hand->win_count; i++) {
        declared = hand->steps[i].type == STEP_DISCARD && (hand->steps[i].marks & DISCARD_RIICHI);
        sticks += declared;
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        surplus += win->changes[seat];
    }
    if (declared && surplus == sticks * RIICHI_STICK) {
        win->changes[win->seat] -= RIICHI_STICK;
    }
}

static bool read_win(const json_t *changes, const json_t *details, RecordedHand *hand,
                     GError **error)
{
    RecordedWin win = {.unstated = UNSTATED_TILES | UNSTATED_POINTS};
    const char *value = json_text_of(json_array_get(details, WIN_VALUE));
    char *after_fu = NULL;

    win.fu = (int)MIN(g_ascii_strtoull(value, &after_fu, 10), G_MAXINT);
    win.unstated |=
        g_str_has_prefix(after_fu, "符") || g_str_has_prefix(after_fu, "Fu") ? 0 : UNSTATED_FU;
    win.unstated |= json_array_size(details) > WIN_YAKU ? 0 : UNSTATED_YAKU;
    for (size_t i = WIN_YAKU; i < json_array_size(details); i++) {
        read_yaku(json_text_of(json_array_get(details, i)), &win);
    }
    if (!json_read_number(json_array_get(details, WIN_SEAT), "the winner", 0, MAHJONG_SEATS - 1,
                          &win.seat, error) ||
        !json_read_number(json_array_get(details, WIN_FROM), "the seat that dealt in", 0,
                          MAHJONG_SEATS - 1, &win.from, error) ||
        !json_read_points(changes, "the payments", win.changes, error)) {
        return false;
    }
    drop_unpaid_stick(hand, &win);
    return recorded_hand_add_win(hand, &win, TILE_NONE, error);
}

static bool read_drawn_hand(const char *name, const json_t *changes, RecordedHand *hand,
                            GError **error)
{
    bool all_tenpai = g_str_equal(name, TENHOU6_ALL_TENPAI);

    hand->ended = true;
    hand->ending = END_EXHAUSTIVE;
    if (all_tenpai || g_str_equal(name, TENHOU6_ALL_NOTEN)) {
        hand->shown = all_tenpai ? (1U << MAHJONG_SEATS) - 1 : 0;
        return true;
    }
    hand->unstated |= UNSTATED_TENPAI;
    if (ending_is_any_draw(name)) {
        hand->unstated |= UNSTATED_KIND_OF_DRAW;
    } else if (!ending_parse(name, &hand->ending)) {
        g_autofree char *quoted = text_beginning(name, LONGEST_QUOTE);

        return fail_input(error, "the result is of no known kind: \"%s\"", quoted);
    }
    return changes == NULL || json_read_points(changes, "the payments", hand->changes, error);
}

static bool read_result(const json_t *result, RecordedHand *hand, GError **error)
{
    const char *name = json_text_of(json_array_get(result, 0));
    HandEnding ending = END_EXHAUSTIVE;

    hand->unstated |= UNSTATED_SCORES_AFTER;
    if (json_array_size(result) == 0 || g_str_equal(name, TENHOU6_UNFINISHED)) {
        return true;
    }
    if (!ending_parse(name, &ending) || ending != END_RON) {
        return read_drawn_hand(name, json_array_get(result, 1), hand, error);
    }
    for (size_t i = 1; i == 1 || i < json_array_size(result); i += 2) {
        if (!read_win(json_array_get(result, i), json_array_get(result, i + 1), hand, error)) {
            return false;
        }
    }
    return true;
}

static bool read_round(const json_t *entry, RecordedHand *hand, GError **error)
{
    const json_t *round = json_array_get(entry, ENTRY_ROUND);

    return json_read_number(json_array_get(round, 0), "the round", 0, TRANSCRIPT_LAST_ROUND,
                            &hand->round, error) &&
           json_read_number(json_array_get(round, 1), "honba", 0, G_MAXUINT8, &hand->honba,
                            error) &&
           json_read_number(json_array_get(round, 2), "riichi sticks", 0, G_MAXUINT8, &hand->sticks,
                            error);
}

static bool read_hand(Transcript *transcript, const json_t *entry, GError **error)
{
    RecordedHand *hand = transcript_add_hand(transcript, error);

    if (hand == NULL) {
        return false;
    }
    if (json_array_size(entry) != ENTRY_ITEMS) {
        return fail_input(error, "hand %u is not a list of %d items", transcript->hands->len,
                          ENTRY_ITEMS);
    }
    if (!read_round(entry, hand, error) || !read_deal(entry, hand, error) ||
        !tenhou6_read_play(entry, hand, error) ||
        !read_result(json_array_get(entry, ENTRY_RESULT), hand, error)) {
        transcript_locate(transcript, transcript->hands->len - 1, -1, error);
        return false;
    }
    return true;
}

/* The label is such as "鳳南喰赤" or "Gold Room South". */
static bool read_rules(JsonGame *game, const json_t *rule, GError **error)
{
    const char *label = json_text_of(json_object_get(rule, "disp"));
    bool east = strstr(label, "東") != NULL || strstr(label, "East") != NULL;
    bool south = strstr(label, "南") != NULL || strstr(label, "South") != NULL;
    MahjongRules *rules = &game->transcript->rules;

    if (strstr(label, "三") != NULL || strstr(label, "3-Player") != NULL) {
        return fail_input(error, THREE_PLAYER_REFUSAL);
    }
    if (east != south) {
        rules->length = east ? LENGTH_EAST : LENGTH_SOUTH;
        game->doubts &= ~DOUBT_LENGTH;
    }
    if (strstr(label, "東") != NULL || strstr(label, "南") != NULL) {
        rules->open_tanyao = strstr(label, "喰") != NULL;
    }
    rules->red_fives = json_number_value(json_object_get(rule, "aka")) > 0 ||
                       json_number_value(json_object_get(rule, "aka51")) > 0;
    return true;
}

/* A result that was rounded to thousands may be off by half of one, and then uma comes in fives. */
static int nearest_uma(int points)
{
    int unit = ABS(points % THOUSAND) == THOUSAND / 2 ? 5 : 1;

    return unit * (int)lround((double)points / (unit * THOUSAND));
}

/* Takes the uma that the results show, if it is one with oka, or without. */
static bool infer_uma(Transcript *transcript, bool oka)
{
    MahjongTable table = {.rules = transcript->rules};
    int *uma = table.rules.uma;
    int base = oka ? table.rules.target_points : table.rules.starting_points;

    memcpy(table.scores, transcript->scores, sizeof table.scores);
    table.rules.oka = oka;
    uma[0] = 0;
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        int place = table_placement(&table, seat) - 1;

        if (place > 0) {
            uma[place] = nearest_uma(transcript->results[seat] - table.scores[seat] + base);
            uma[0] -= uma[place];
        }
    }
    if (uma[0] > LARGEST_UMA || uma[MAHJONG_SEATS - 1] < -LARGEST_UMA ||
        !mahjong_game.check_rules(&table.rules, NULL)) {
        return false;
    }
    transcript->rules = table.rules;
    return true;
}

/* Each seat's score, then its result in thousands. */
static bool read_final_result(JsonGame *game, const json_t *pairs, GError **error)
{
    Transcript *transcript = game->transcript;

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const json_t *result = json_array_get(pairs, 2 * seat + 1);

        if (!json_is_number(result) ||
            fabs(json_number_value(result)) * THOUSAND > 2 * POSITION_MAX_SCORE) {
            return fail_input(error, "sc must be a score and a result for each seat");
        }
        if (!json_read_number(json_array_get(pairs, 2 * seat), "a score in sc", -POSITION_MAX_SCORE,
                              POSITION_MAX_SCORE, &transcript->scores[seat], error)) {
            return false;
        }
        transcript->results[seat] = (int32_t)lround(json_number_value(result) * THOUSAND);
    }
    transcript->ended = true;
    if (!game->rules_carried && !infer_uma(transcript, true)) {
        infer_uma(transcript, false);
    }
    return true;
}

static bool read_object(JsonGame *game, const json_t *object, bool first, GError **error)
{
    const json_t *log = json_object_get(object, "log");
    const json_t *final = json_object_get(object, "sc");

    if (json_array_size(log) == 0) {
        return fail_input(error, "no hands are listed under \"log\"");
    }
    if (first && (!read_rules(game, json_object_get(object, "rule"), error) ||
                  !json_game_read_header(game, object, "name", error))) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(log); i++) {
        if (!read_hand(game->transcript, json_array_get(log, i), error)) {
            return false;
        }
    }
    if (first) {
        json_game_infer_start(game);
    }
    return json_array_size(final) == 0 || read_final_result(game, final, error);
}

/* An object goes on with the game before it if it has the same players and the next hand. */
static bool begins_game(const JsonGame *game, const json_t *object)
{
    const Transcript *transcript = game != NULL ? game->transcript : NULL;
    RecordedHand next;

    if (transcript == NULL || transcript->ended ||
        !read_round(json_array_get(json_object_get(object, "log"), 0), &next, NULL)) {
        return true;
    }
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        const char *name = json_text_of(json_array_get(json_object_get(object, "name"), seat));

        if (g_strcmp0(*name != '\0' ? name : NULL, transcript->names[seat]) != 0) {
            return true;
        }
    }

    const RecordedHand *last = transcript_hand(transcript, transcript->hands->len - 1);
    bool honba_rises = next.honba == last->honba + 1;
    return !last->ended || !((next.round == last->round && honba_rises) ||
                             (next.round == last->round + 1 && (honba_rises || next.honba == 0)));
}

/* What follows "#json=" in a link to Tenhou's viewer; NULL if the line is no such link. */
static char *link_fragment(char *line)
{
    char *hash = line + strcspn(line, "#{");

    return g_str_has_prefix(hash, LINK_MARK) ? hash + strlen(LINK_MARK) : NULL;
}

static bool holds_links(const RecordFile *file)
{
    g_autofree char *start = g_strndup(file->bytes, LINK_GLANCE_BYTES);

    return link_fragment(start) != NULL && strlen(file->bytes) == file->size;
}

/* Leaves each line's JSON, without such parameters as "&ts=0". A browser escapes the quotes. */
static GString *unwrap_links(const char *text)
{
    GString *json = g_string_new(NULL);

    while (*text != '\0') {
        g_autofree char *line = text_take_line(&text);
        char *fragment = link_fragment(line);
        g_autofree char *decoded = fragment != NULL && !strchr(fragment, '"')
                                       ? g_uri_unescape_string(fragment, NULL)
                                       : NULL;
        const char *object = decoded != NULL ? decoded : fragment != NULL ? fragment : line;
        const char *last = fragment != NULL ? strrchr(object, '}') : NULL;

        g_string_append_len(json, object, last != NULL ? last + 1 - object : -1);
        g_string_append_c(json, '\n');
    }
    return json;
}

static bool recognises(const RecordFile *file)
{
    return json_games_glance(file, "\"log\"") || holds_links(file);
}

static void read_file(const RecordFile *file, const GameReceiver *receiver)
{
    g_autoptr(GString) json = holds_links(file) ? unwrap_links(file->bytes) : NULL;

    json_games_read(json != NULL ? &(RecordFile){file->path, json->str, json->len} : file,
                    &(JsonDialect){begins_game, read_object}, receiver);
}

const Format tenhou6_format = {
    .name = "tenhou6",
    .title = "tenhou.net/6 JSON",
    .recognises = recognises,
    .read = read_file,
    .write = tenhou6_write,
    .extension = "json",
};
