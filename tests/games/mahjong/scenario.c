#include "games/mahjong/scenario.h"

#include "games/mahjong/formats/agreement.h"
#include "games/mahjong/notation.h"
#include "games/mahjong/rules/action.h"
#include "games/mahjong/rules/position.h"
#include "games/mahjong/scenario_wall.h"
#include "games/mahjong/words.h"

/* Where a scripted draw lies in the wall shows only in play. So each attempt stops at the first
 * draw that is not yet rigged, and only the last attempt, which finds none, checks anything. */
typedef struct {
    const Scenario *scenario;
    const MahjongRules *rules;
    Tile *rigged;
    bool checking, must_restart;

    MahjongState state;
    int seat;
    bool draw_is_scripted;
    Tile last_offer;
    GString *ending;
    GByteArray *actions;
    int32_t payments[MAHJONG_SEATS];
} Attempt;

static void note_win(Attempt *attempt, int seat, const WinResult *win)
{
    g_autofree char *yaku = yaku_words(&win->score);

    g_assert_cmpint(win->changes[seat], ==,
                    win->points + 300 * win->honba + RIICHI_STICK * win->sticks);
    g_string_append_printf(attempt->ending, "%s%d %s: %s", attempt->ending->len > 0 ? "; " : "",
                           seat, win->hand.tsumo ? "tsumo" : "ron", yaku);
}

static void receive(void *context, const void *data)
{
    Attempt *attempt = context;
    const MahjongEvent *event = data;

    if (event->type == EVENT_DRAW) {
        attempt->draw_is_scripted = false;
    } else if (event->type == EVENT_DISCARD) {
        attempt->last_offer = event->tile;
    } else if (event->type == EVENT_WIN) {
        note_win(attempt, event->seat, event->win);
    } else if (event->type == EVENT_DRAWN_HAND) {
        g_string_append(attempt->ending, hand_ending_name(event->end->ending));
    } else if (event->type == EVENT_HAND_END) {
        memcpy(attempt->payments, event->end->changes, sizeof attempt->payments);
    }
}

static bool is_over(const Attempt *attempt)
{
    return attempt->state.table.hands_played > 0;
}

/* ACTION_CODES if no legal action's name begins so. The drawn tile comes before its twin. */
static Action find_action(const Attempt *attempt, const char *name)
{
    Action legal[MAX_LEGAL_ACTIONS];

    if (is_over(attempt) || !(mahjong_simulator.to_act(&attempt->state) >> attempt->seat & 1)) {
        return ACTION_CODES;
    }
    for (int i = mahjong_simulator.legal(&attempt->state, attempt->seat, legal) - 1; i >= 0; i--) {
        g_autofree char *words = action_words(&attempt->state, attempt->seat, legal[i]);

        if (g_str_has_prefix(words, name)) {
            return legal[i];
        }
    }
    return ACTION_CODES;
}

static void apply(Attempt *attempt, int seat, Action action)
{
    g_byte_array_append(attempt->actions, &action, 1);
    mahjong_simulator.apply(&attempt->state, seat, action, &(Sink){receive, attempt});
    g_assert_cmpstr(mahjong_simulator.audit(&attempt->state), ==, NULL);
}

/* The next seat to act passes, or discards what it drew. */
static void play_on(Attempt *attempt)
{
    int seat = seat_set_first(mahjong_simulator.to_act(&attempt->state));

    g_assert_false(is_over(attempt));
    g_assert_cmpint(attempt->state.table.phase, !=, PHASE_CALLED);
    apply(attempt, seat,
          table_has_offer(&attempt->state.table)
              ? ACTION_PASS
              : action_discard(attempt->state.hands[seat].drawn, true, false));
}

static void settle_offer(Attempt *attempt)
{
    while (!is_over(attempt) && table_has_offer(&attempt->state.table)) {
        play_on(attempt);
    }
}

static void reach_turn(Attempt *attempt)
{
    while (table_has_offer(&attempt->state.table) || attempt->state.table.turn != attempt->seat) {
        play_on(attempt);
    }
}

static bool is_claim(const char *name)
{
    return g_str_equal(name, "ron") || g_str_equal(name, "kan") || g_str_equal(name, "pass") ||
           g_str_has_prefix(name, "chi") || g_str_has_prefix(name, "pon");
}

static void act(Attempt *attempt, const char *name)
{
    if (!is_claim(name)) {
        reach_turn(attempt);
    }

    Action action = find_action(attempt, name);
    if (action == ACTION_CODES) {
        g_error("seat %d cannot %s", attempt->seat, name);
    }
    while (seat_set_first(mahjong_simulator.to_act(&attempt->state)) != attempt->seat) {
        play_on(attempt);
    }
    apply(attempt, attempt->seat, action);
}

static void discard(Attempt *attempt, Tile tile)
{
    g_autofree char *name = g_strconcat("discard:", tile_name(tile), NULL);

    act(attempt, name);
}

static void draw(Attempt *attempt, Tile tile)
{
    const MahjongTable *table = &attempt->state.table;

    if (attempt->draw_is_scripted && !table_has_offer(table)) {
        play_on(attempt);
    }
    reach_turn(attempt);

    int place = table->phase == PHASE_REPLACED ? WALL_REPLACEMENTS + table->kans - 1
                                               : table_next_draw(table) - 1;
    attempt->must_restart = attempt->rigged[place] != tile;
    attempt->rigged[place] = tile;
    attempt->draw_is_scripted = true;
}

static void draw_and_discard(Attempt *attempt, const char *text)
{
    Tile tiles[MAX_DISCARDS];
    int count = parse_tiles(text, tiles, MAX_DISCARDS);

    for (int i = 0; i < count && !attempt->must_restart; i++) {
        draw(attempt, tiles[i]);
        if (!attempt->must_restart) {
            discard(attempt, tiles[i]);
        }
    }
}

static void expect_action(Attempt *attempt, const char *name, bool legal)
{
    if (!is_claim(name)) {
        reach_turn(attempt);
    }
    if (attempt->checking && (find_action(attempt, name) != ACTION_CODES) != legal) {
        g_error("seat %d %s %s", attempt->seat, legal ? "cannot" : "can", name);
    }
}

static void expect_fresh_hand(const MahjongTable *table)
{
    g_assert_cmpint(table->hands_played, ==, 1);
    g_assert_cmpint(table->phase, ==, PHASE_DRAWN);
    g_assert_cmpint(table->draws_left, ==, LIVE_DRAWS - 1);
    g_assert_cmpint(table->indicator_count, ==, 1);
    g_assert_false(table->kans > 0 || table->interrupted);
}

static int number_in(const char *word)
{
    return (int)g_ascii_strtoll(strchr(word, ':') + 1, NULL, 10);
}

/* Returns how many words it used. */
static int obey(Attempt *attempt, char **words)
{
    const MahjongTable *table = &attempt->state.table;
    const char *word = words[0];

    if (g_ascii_isdigit(word[0])) {
        attempt->seat = word[0] - '0';
    } else if (word[0] == '+') {
        draw(attempt, parse_tile(word + 1));
    } else if (word[0] == '-') {
        discard(attempt, parse_tile(word + 1));
    } else if (word[0] == '=') {
        draw_and_discard(attempt, word + 1);
    } else if (g_str_has_prefix(word, "can")) {
        expect_action(attempt, words[1], g_str_equal(word, "can"));
        return 2;
    } else if (g_str_equal(word, "furiten-or-no-yaku")) {
        g_assert_true(
            kinds_have(attempt->state.hands[attempt->seat].waits, tile_kind(attempt->last_offer)));
        expect_action(attempt, "ron", false);
    } else if (g_str_has_prefix(word, "until:")) {
        while (table->draws_left > number_in(word)) {
            play_on(attempt);
        }
    } else if (g_str_equal(word, "exhaust")) {
        while (!is_over(attempt)) {
            play_on(attempt);
        }
    } else if (g_str_has_prefix(word, "indicators:")) {
        g_assert_cmpint(table->indicator_count, ==, number_in(word));
    } else if (g_str_equal(word, "fresh")) {
        expect_fresh_hand(table);
    } else {
        act(attempt, word);
    }
    return 1;
}

static void expect(const char *expected, const char *actual)
{
    if (expected != NULL) {
        g_assert_cmpstr(actual, ==, expected);
    }
}

static char *describe_next(const MahjongTable *table)
{
    g_autofree char *scores = points_words(table->scores);
    g_autofree char *round = transcript_round_name(table->round, table->honba);

    if (table->phase == PHASE_OVER) {
        return g_strconcat("over: ", scores, NULL);
    }
    return table->sticks > 0 ? g_strdup_printf("%s, sticks %d", round, table->sticks)
                             : g_steal_pointer(&round);
}

static void check_outcome(const Attempt *attempt)
{
    const Scenario *scenario = attempt->scenario;
    const MahjongTable *table = &attempt->state.table;
    int32_t results[MAHJONG_SEATS];

    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        results[seat] =
            mahjong_result(&table->rules, table->scores[seat], table_placement(table, seat));
    }

    g_autofree char *payments = points_words(attempt->payments);
    g_autofree char *next = describe_next(table);
    g_autofree char *result_words = points_words(results);
    expect(scenario->ending != NULL ? scenario->ending : "", attempt->ending->str);
    expect(scenario->payments, payments);
    expect(scenario->next, next);
    expect(scenario->results, result_words);
}

static void encode_position(const Attempt *attempt, uint8_t *bytes)
{
    static const int32_t unset[MAHJONG_SEATS];
    const Scenario *scenario = attempt->scenario;
    bool has_scores = memcmp(scenario->scores, unset, sizeof unset) != 0;
    Tile wall[WALL_TILES];
    MahjongPosition position = {scenario->round, scenario->honba, scenario->sticks, .walls = wall,
                                .wall_count = 1};

    memcpy(wall, attempt->rigged, WALL_TILES);
    scenario_fill_wall(wall, attempt->rules->red_fives);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        position.scores[seat] =
            has_scores ? scenario->scores[seat] : attempt->rules->starting_points;
    }
    mahjong_position_encode(&position, bytes);
}

/* False if it rigged another draw and stopped there. */
static bool play_script(Attempt attempt)
{
    g_auto(GStrv) words = g_strsplit(attempt.scenario->script, " ", -1);
    g_autoptr(GString) ending = g_string_new(NULL);
    g_autoptr(GByteArray) actions = g_byte_array_new();
    uint8_t position[POSITION_HEADER_SIZE + WALL_TILES];
    Start start = {.position = position, .position_size = sizeof position};

    attempt.ending = ending;
    attempt.actions = actions;
    encode_position(&attempt, position);
    g_assert_true(
        mahjong_simulator.start(&attempt.state, attempt.rules, &start, &(Sink){receive, &attempt}));
    for (char **word = words; *word != NULL && !attempt.must_restart;) {
        word += obey(&attempt, word);
    }
    if (attempt.checking) {
        settle_offer(&attempt);
        check_outcome(&attempt);
        if (attempt.scenario->inspect != NULL) {
            attempt.scenario->inspect(
                &(Record){&mahjong_game, attempt.rules, start, actions->data, actions->len});
        }
    }
    return !attempt.must_restart;
}

static void rig(Tile *places, const char *text, int room)
{
    parse_tiles(text != NULL ? text : "", places, room);
}

void scenario_test(gconstpointer data)
{
    const Scenario *scenario = data;
    g_autofree MahjongRules *rules =
        game_new_rules(&mahjong_game, scenario->preset ? scenario->preset : "tenhou-south", NULL);
    g_autoptr(json_t) changes = json_loads(scenario->rules ? scenario->rules : "{}", 0, NULL);
    Tile rigged[WALL_TILES];
    Attempt attempt = {.scenario = scenario, .rules = rules, .rigged = rigged};

    g_assert_nonnull(changes);
    g_assert_true(options_read(mahjong_game.rule_options, rules, changes, NULL));
    memset(rigged, TILE_NONE, sizeof rigged);
    for (int seat = 0; seat < MAHJONG_SEATS; seat++) {
        rig(rigged + WALL_DEALS + seat * DEALT_TILES, scenario->hands[seat], DEALT_TILES);
    }
    rig(rigged + WALL_DORA, scenario->dora, MAX_INDICATORS);
    rig(rigged + WALL_URA, scenario->ura, MAX_INDICATORS);
    while (!attempt.checking) {
        attempt.checking = play_script(attempt);
    }
    g_assert_true(play_script(attempt));
}
