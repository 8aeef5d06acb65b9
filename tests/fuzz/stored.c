/* What a run file holds: a game's columns, and its position. An input's first byte picks the game.
 */
#include "fuzz/targets.h"
#include "report/export/rows.h"
#include "store/sql.h"
#include "support/played_game.h"

enum { GAMES = 2, MOST_ACTIONS = 300 };
enum { PLAYERS, TALLIES, PATTERNS, LUCK, RULES, ACTIONS, COLUMNS };

/* Kept until the program ends, in a transaction that is never committed. */
static Store *find_store(uint8_t pick)
{
    static Store *stores[GAMES];
    const Game *game = fuzz_pick_game(pick % GAMES);
    Store **store = &stores[pick % GAMES];

    if (*store == NULL) {
        g_autofree char *path = g_strconcat(game->name, ".db", NULL);

        *store = store_open_to_write(path, NULL);
        g_assert_true(*store != NULL && store_begin(*store, NULL) &&
                      store_create(*store, game, NULL, NULL) &&
                      store_add_player(*store, "a", NULL) && store_add_player(*store, "b", NULL));
    }
    return *store;
}

static void write_every_format(const Record *record)
{
    g_autoptr(GString) out = g_string_new(NULL);

    for (const Format *const *format = record->game->formats; *format != NULL; format++) {
        if ((*format)->write != NULL) {
            (*format)->write(&(CheckedGame){*record, {"a", "b", "c", "d"}}, out, NULL);
        }
    }
}

static void assert_json_lines(GString *lines)
{
    for (char *rest = lines->str, *line; *(line = strsep(&rest, "\n")) != '\0';) {
        g_autoptr(json_t) row = json_loads(line, 0, NULL);

        g_assert_nonnull(row);
    }
}

static void read_columns(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    Store *store = find_store(*text);
    g_auto(GStrv) columns = g_strsplit(text + (size > 0), "\n", COLUMNS);
    g_autoptr(GString) rows = g_string_new(NULL);
    GameResult result;

    if (g_strv_length(columns) < COLUMNS) {
        return;
    }
    g_assert_true(
        sql_execute(store, NULL, "REPLACE INTO rulesets VALUES (1, ?)", "t", columns[RULES]) &&
        sql_execute(store, NULL,
                    "REPLACE INTO reviews (game, rollouts, exact_from, graded, stand_ins, luck,"
                    " judge_version, luck_version, coefficient_version, coefficients)"
                    " VALUES (1, 0, 0, 0, '[]', ?1, 1, 1, 1, ?1)",
                    "t", columns[LUCK]) &&
        sql_execute(store, NULL,
                    "REPLACE INTO games VALUES (1, 0, 0, ?, 0, 0, ?, ?, 1, 1, 1, x'', ?, NULL)",
                    "tttt", columns[PLAYERS], columns[TALLIES], columns[PATTERNS],
                    columns[ACTIONS]));
    if (store_read_result(store, 1, &result, NULL) &&
        rows_write_seats(store, &result, rows, NULL) &&
        rows_write_decisions(store, &result, rows, NULL)) {
        g_autoptr(StoredGame) game = store_read_checked_game(store, 1, NULL);

        assert_json_lines(rows);
        write_every_format(&game->record);
    }
}

static void seed_columns(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    fuzz_add_text(seeds,
                  "0[0,1,1,0]\n[[1,40000,3],[2,30000],[3,20000],[4,-100]]\n[[0,30],[],[],[7]]\n[1,"
                  "2,3,-6,1,2,3,-6]\n"
                  "{'length':'south','red_fives':false,'starting_points':100,'uma':[3,1,-1,-3]}\n");
    fuzz_add_text(seeds, "1[0,1]\n[[1,40,1,0,0],[2,24,0,0,1]]\n[[],[]]\n\n{'openings':'none'}\n%+");
}

/* A position that the engine takes must be one that it can play on from. */
static void play_position(G_GNUC_UNUSED const FuzzTarget *target, const char *text, size_t size)
{
    const Game *game = fuzz_pick_game(*text);
    const Simulator *simulator = game->simulator;
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    g_autofree void *state = g_malloc0(simulator->state_size);
    g_autofree uint8_t *position = g_memdup2(text + 1, size - (size > 0));
    Action actions[MOST_ACTIONS];
    Record record = {
        game, rules, {.position = position, .position_size = size - (size > 0)}, actions};
    Rng rng = rng_new(size);

    if (!simulator->start(state, rules, &record.start, NULL)) {
        return;
    }
    for (; record.action_count < MOST_ACTIONS && simulator->to_act(state) != 0;
         record.action_count++) {
        Choice choice;

        choice_init(&choice, simulator, state, seat_set_first(simulator->to_act(state)),
                    REVEAL_NONE);
        actions[record.action_count] = choice.legal[rng_below(&rng, choice.legal_count)];
        simulator->apply(state, choice.view.seat, actions[record.action_count], NULL);
    }
    g_assert_cmpstr(simulator->audit(state), ==, NULL);
    write_every_format(&record);
}

static const Format *first_writable(const Format *const *formats)
{
    while ((*formats)->write == NULL) {
        formats++;
    }
    return *formats;
}

/* An imported game has a position, even where the one that it was written from had none. */
static void seed_position(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    for (int pick = 0; pick < GAMES; pick++) {
        const Game *game = fuzz_pick_game(pick);
        const Format *format = first_writable(game->formats + 1);
        g_autofree void *rules = game_new_rules(game, NULL, NULL);
        g_autoptr(PlayedGame) played = played_game_new(game, rules, 1, 1, 40);
        g_autofree char *text = format_write_text(format, &played->game);
        g_autoptr(Findings) findings = format_read_text(format, text, strlen(text));
        const Start *start = &((CheckedGame *)findings->games->pdata[0])->record.start;
        GByteArray *seed = g_byte_array_append(g_byte_array_new(), &(uint8_t){pick}, 1);

        g_ptr_array_add(seeds, g_byte_array_free_to_bytes(g_byte_array_append(
                                   seed, start->position, start->position_size)));
    }
    fuzz_add_text(seeds, "1\2\1@@@@@@@@        ");
}

static void read_option_values(G_GNUC_UNUSED const FuzzTarget *target, const char *text,
                               size_t size)
{
    const Game *game = fuzz_pick_game(*text % GAMES);
    g_autofree void *rules = game_new_rules(game, NULL, NULL);
    uint8_t dealt[MAX_DEALT_POSITION];
    const Record record = {game, rules, game_deal(game, rules, 1, 0, dealt)};
    const Grade grade = {.option_values = (char *)text + (size > 0)};
    g_auto(RecordCursor) at = record_cursor(&record);
    Choice choice;
    Valuation whole;
    Valuation losses;

    record_cursor_choice(&at, &choice);
    if (game->judge != NULL && valuation_read(game, &grade, &choice, &whole)) {
        g_autoptr(json_t) moves = valuation_to_json(game, &whole, &choice, LANGUAGE_ENGLISH);

        g_assert_cmpuint(json_array_size(moves), ==, whole.count);
        g_assert_true(valuation_read_losses(game, &grade, &choice, &losses));
        g_assert_cmpfloat(losses.moves[0].loss, ==, whole.moves[0].loss);
    }
}

/* Only a legal move is read on, so every action code has a seed. */
static void seed_option_values(G_GNUC_UNUSED const FuzzTarget *target, GPtrArray *seeds)
{
    for (int seed = 0; seed < GAMES * 64; seed++) {
        g_autofree char *text = g_strdup_printf("%d[[%d,0,2.5,null,-1e-05,4,74],[%d,-1,0,0,0]]",
                                                seed % GAMES, seed / GAMES, seed / GAMES);

        fuzz_add_text(seeds, text);
    }
}

const FuzzTarget fuzz_store_targets[] = {
    {"columns", read_columns, seed_columns},
    {"option-values", read_option_values, seed_option_values},
    {"position", play_position, seed_position},
    {0},
};
