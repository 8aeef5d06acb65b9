#include "experiment/tables.h"

#include <limits.h>
#include <string.h>

#include "games/luck.h"
#include "games/record.h"

static int seat_count(const Experiment *experiment)
{
    return experiment->game->simulator->seats;
}

static int seats_held(const Table *table, int seats, int player)
{
    int held = 0;

    for (int seat = 0; seat < seats; seat++) {
        held += table->players[seat] == player;
    }
    return held;
}

int table_seats_held(const Experiment *experiment, const Table *table, int player)
{
    return seats_held(table, seat_count(experiment), player);
}

bool table_has(const Experiment *experiment, const Table *table, int player)
{
    return table_seats_held(experiment, table, player) > 0;
}

static PlayerSet players_at(const Experiment *experiment, const Table *table)
{
    PlayerSet players = 0;

    for (int seat = 0; seat < seat_count(experiment); seat++) {
        players |= player_set_of(table->players[seat]);
    }
    return players;
}

bool table_is_retired(const Experiment *experiment, const Table *table)
{
    return (players_at(experiment, table) & experiment->retired) != 0;
}

int table_player_count(const Experiment *experiment, const Table *table)
{
    return __builtin_popcountll(players_at(experiment, table));
}

/* A bot draws random numbers at every choice or at none, so one choice tells. */
static bool draws_at_random(const Experiment *experiment, const SeatBrief *brief)
{
    const Game *game = experiment->game;
    uint8_t position[MAX_DEALT_POSITION];
    Record record = {game, experiment->rules, game_deal(game, experiment->rules, 0, 0, position)};
    g_auto(RecordCursor) at = record_cursor(&record);
    const Rng unused = rng_new(0);
    Rng rng = unused;
    Choice choice;

    choice_init(&choice, game->simulator, at.state, at.seat, brief->reveal);
    if (choice.legal_count > 1) {
        brief->bot->choose(brief->settings, &choice, &rng);
    }
    return memcmp(&rng, &unused, sizeof rng) != 0;
}

static bool is_among_bots(const Experiment *experiment, const int *players, bool any_bots)
{
    int others = 0;
    bool too_slow = false;

    for (int seat = 0; seat < experiment->game->simulator->seats; seat++) {
        SeatBrief brief;

        player_brief(experiment->players->pdata[players[seat]], &brief);
        others += brief.bot == NULL || !brief.bot->plays_to_win ||
                  (!any_bots && draws_at_random(experiment, &brief));
        too_slow |= !any_bots && brief.bot != NULL && luck_is_too_slow(experiment->game, brief.bot);
    }
    return others <= (too_slow ? 0 : 1);
}

bool table_is_among_bots(const Experiment *experiment, const int *players)
{
    return is_among_bots(experiment, players, false);
}

bool table_is_among_any_bots(const Experiment *experiment, const int *players)
{
    return is_among_bots(experiment, players, true);
}

Pairing tables_best_pairing(const Experiment *experiment)
{
    bool among_bots = experiment->seats == SEATS_ROTATE;

    for (guint i = 0; i < experiment->tables->len; i++) {
        among_bots &= table_is_among_bots(experiment, experiment_table(experiment, i)->players);
    }
    return among_bots ? PAIRING_GAMES : PAIRING_BLOCKS;
}

char *table_describe(const Experiment *experiment, const Table *table)
{
    GString *text = g_string_new("[");

    for (int seat = 0; seat < seat_count(experiment); seat++) {
        g_string_append_printf(text, "%s%s", seat > 0 ? ", " : "",
                               experiment_player_name(experiment, table->players[seat]));
    }
    return g_string_free(g_string_append_c(text, ']'), FALSE);
}

static bool tables_equal(const Experiment *experiment, const Table *a, const Table *b)
{
    int seats = seat_count(experiment);

    for (int seat = 0; seat < seats; seat++) {
        int player = a->players[seat];

        if (experiment->seats == SEATS_FIXED
                ? b->players[seat] != player
                : seats_held(a, seats, player) != seats_held(b, seats, player)) {
            return false;
        }
    }
    return true;
}

int tables_find(const Experiment *experiment, const Table *table)
{
    for (guint i = 0; i < experiment->tables->len; i++) {
        if (tables_equal(experiment, experiment_table(experiment, i), table)) {
            return (int)i;
        }
    }
    return -1;
}

bool tables_bring_together(const Experiment *experiment, int a, int b)
{
    for (guint i = 0; i < experiment->tables->len; i++) {
        const Table *table = experiment_table(experiment, i);

        if (table_has(experiment, table, a) && table_has(experiment, table, b)) {
            return true;
        }
    }
    return false;
}

bool tables_are_twins(const Experiment *experiment, const Table *with_a, const Table *with_b,
                      Comparison pair)
{
    Table swapped = *with_a;

    for (int seat = 0; seat < seat_count(experiment); seat++) {
        if (swapped.players[seat] == pair.a) {
            swapped.players[seat] = pair.b;
        }
    }
    /* Two players that each play only themselves have no opponent in common. */
    return table_has(experiment, with_a, pair.a) && !table_has(experiment, with_a, pair.b) &&
           table_player_count(experiment, with_a) > 1 && tables_equal(experiment, &swapped, with_b);
}

bool tables_can_compare(const Experiment *experiment, Comparison pair)
{
    if (tables_bring_together(experiment, pair.a, pair.b)) {
        return true;
    }
    for (guint i = 0; i < experiment->tables->len; i++) {
        const Table *with_a = experiment_table(experiment, i);

        for (guint j = 0; table_has(experiment, with_a, pair.a) && j < experiment->tables->len;
             j++) {
            if (tables_are_twins(experiment, with_a, experiment_table(experiment, j), pair)) {
                return true;
            }
        }
    }
    return false;
}

PlayerSet tables_contenders(const Experiment *experiment)
{
    PlayerSet players = 0;

    for (guint i = 0; i < experiment->tables->len; i++) {
        players |= players_at(experiment, experiment_table(experiment, i));
    }
    return experiment->field >= 0 ? players & ~player_set_of(experiment->field) : players;
}

/* Seats `count` players from `first` on, and `last` in the remaining seats. */
static void add_in_order(Experiment *experiment, int first, int count, int last)
{
    Table table = {0};

    for (int seat = 0; seat < seat_count(experiment); seat++) {
        table.players[seat] = seat < count ? first + seat : last;
    }
    g_array_append_val(experiment->tables, table);
}

/* The players stand in a circle, and a pattern of places in it is turned to start at each of them.
 * Two players d places apart then meet once for each distance d within the pattern. */
typedef struct {
    int players, seats;
    int meetings[EXPERIMENT_MOST_PLAYERS]; /* by distance */
    Table best;
    int best_unevenness;
} Circle;

static void count_meetings(Circle *circle, const Table *pattern, int change)
{
    for (int i = 0; i < circle->seats; i++) {
        for (int j = 0; j < i; j++) {
            int distance = pattern->players[i] - pattern->players[j];

            circle->meetings[distance] += change;
            circle->meetings[circle->players - distance] += change;
        }
    }
}

enum { NEVER_MEET = 1 << 16 };

static int unevenness(const Circle *circle)
{
    int total = 0;

    for (int distance = 1; distance < circle->players; distance++) {
        int meetings = circle->meetings[distance];

        total += meetings == 0 ? NEVER_MEET : meetings * meetings;
    }
    return total;
}

static void find_best_pattern(Circle *circle, Table pattern, int filled)
{
    if (filled >= MIN(circle->seats, MAX_SEATS)) {
        count_meetings(circle, &pattern, 1);
        if (unevenness(circle) < circle->best_unevenness) {
            circle->best_unevenness = unevenness(circle);
            circle->best = pattern;
        }
        count_meetings(circle, &pattern, -1);
        return;
    }
    for (int place = pattern.players[filled - 1] + 1; place < circle->players; place++) {
        pattern.players[filled] = place;
        find_best_pattern(circle, pattern, filled + 1);
    }
}

/* Everyone plays at equally many tables and meets everyone else. One pattern, and so one table per
 * player, is enough for up to 13 players of four seats. */
static void add_balanced(Experiment *experiment, int count)
{
    Circle circle = {.players = count, .seats = seat_count(experiment)};

    while (unevenness(&circle) >= NEVER_MEET) {
        circle.best_unevenness = INT_MAX;
        find_best_pattern(&circle, (Table){0}, 1);
        count_meetings(&circle, &circle.best, 1);
        for (int turn = 0; turn < count; turn++) {
            Table table = {0};

            for (int seat = 0; seat < circle.seats; seat++) {
                table.players[seat] = (circle.best.players[seat] + turn) % count;
            }
            if (tables_find(experiment, &table) < 0) {
                g_array_append_val(experiment->tables, table);
            }
        }
    }
}

void tables_arrange(Experiment *experiment, int count)
{
    if (experiment->field >= 0) {
        for (int player = 0; player < count; player++) {
            if (player != experiment->field) {
                add_in_order(experiment, player, 1, experiment->field);
            }
        }
    } else if (count <= seat_count(experiment)) {
        add_in_order(experiment, 0, count, count - 1);
    } else if (seat_count(experiment) == 2) {
        for (int a = 0; a < count; a++) {
            for (int b = a + 1; b < count; b++) {
                add_in_order(experiment, a, 1, b);
            }
        }
    } else {
        add_balanced(experiment, count);
    }
    experiment->arranged = true;
}
