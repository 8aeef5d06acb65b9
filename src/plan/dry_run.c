#include "plan/dry_run.h"

#include "experiment/probe.h"
#include "games/position.h"
#include "play/match.h"
#include "players/preview.h"

enum { GAMES_IN_ALL = 160, FEWEST_GAMES_PER_TABLE = 4, DECISIONS_PER_PREVIEW = 37 };
enum { MOST_POSITIONS_PREVIEWED = 40 };

/* How a model plays decides how long its games are. It is taken to lie between these two. */
static const char *const stand_in_names[] = {"greedy", "random"};
enum { STAND_INS = G_N_ELEMENTS(stand_in_names) };
static const Range LENGTH_SPREAD = {0.95, 1, 1.1};

/* The share of its moves that a router hands over; it was half in the Othello study. */
static const Range HANDED_OVER = {0.1, 0.5, 1};

typedef struct {
    const Player *player;
    bool asks;
    Player *bot; /* unless it asks: itself, but with default settings, which are quick */
    bool routes;
    Routing routing;
    int64_t decisions[STAND_INS];
    int64_t seats; /* played with each stand-in */
    int64_t previews;
    Usage previewed;
} Role;

typedef struct {
    const Experiment *experiment;
    Role roles[EXPERIMENT_MOST_PLAYERS];
    Player *stand_ins[STAND_INS];
    int64_t games, actions, most_actions;
    int64_t requests;
    double reserved;
} Stage;

static Player *new_bot(const Game *game, const char *name)
{
    g_autoptr(json_t) spec = json_string(name);

    return player_new(game, name, spec, NULL, NULL, NULL, NULL);
}

static Role cast_role(const Experiment *experiment, int index)
{
    const Player *player = experiment->players->pdata[index];
    g_autoptr(json_t) settings = player_to_json(player);
    const char *bot = json_string_value(json_object_get(settings, "bot"));

    Role role = {
        .player = player,
        .asks = bot == NULL,
        .bot = bot != NULL ? new_bot(experiment->game, bot) : NULL,
    };

    role.routes = experiment_routing(experiment, index, &role.routing);
    return role;
}

static void preview(Stage *stage, const Role *role, const void *state, int seat, Range share,
                    Usage *sum)
{
    if (role->routes) {
        preview(stage, &stage->roles[role->routing.first], state, seat, share, sum);
        preview(stage, &stage->roles[role->routing.then], state, seat,
                range_times(share, HANDED_OVER), sum);
        return;
    }
    Decision decision = {0};

    choice_init(&decision.choice, stage->experiment->game->simulator, state, seat,
                player_reveal(role->player));

    g_autoptr(GPtrArray) requests = player_preview(role->player, &decision, NULL, NULL);
    for (guint i = 0; i < requests->len; i++) {
        const Request *request = requests->pdata[i];
        Usage usage = usage_of_request(request);

        usage_add(sum, &usage, share);
        stage->requests++;
        stage->reserved += request->worst_cost;
    }
}

static void preview_decision(Stage *stage, Role *role, const void *state, int seat)
{
    static const Usage one_decision = {.of[USAGE_DECISIONS] = {1, 1, 1}};
    int64_t before = stage->requests;

    preview(stage, role, state, seat, range_exactly(1), &role->previewed);
    usage_add(&role->previewed, &one_decision, range_exactly(stage->requests > before));
    role->previews++;
}

/* A probe's "game" is one decision, and its positions are at hand. */
static void preview_positions(Stage *stage)
{
    const Experiment *experiment = stage->experiment;
    const GPtrArray *positions = experiment->probe.positions;

    stage->games = stage->actions = stage->most_actions = 1;
    for (guint i = 0; i < positions->len; i += positions->len / MOST_POSITIONS_PREVIEWED + 1) {
        Choice choice;
        g_autofree void *state =
            position_open(position_record(positions->pdata[i]), REVEAL_NONE, &choice);

        for (guint table = 0; table < experiment->tables->len; table++) {
            Role *role = &stage->roles[experiment_table(experiment, table)->players[0]];

            role->seats = role->decisions[0] = role->decisions[1] = 1;
            if (role->asks) {
                preview_decision(stage, role, state, choice.view.seat);
            }
        }
    }
}

static void count_decisions(Stage *stage, const Record *record, const int *players, int stand_in)
{
    for (g_auto(RecordCursor) at = record_cursor(record); record_cursor_has_action(&at);
         record_cursor_advance(&at)) {
        Role *role = &stage->roles[players[at.seat]];

        if (role->asks && record_cursor_is_decision(&at) &&
            role->decisions[stand_in]++ % DECISIONS_PER_PREVIEW == 0) {
            preview_decision(stage, role, at.state, at.seat);
        }
    }
}

static void play_game(Stage *stage, const ScheduledGame *scheduled)
{
    MatchSetup setup = match_setup(stage->experiment, scheduled);
    int seats = setup.game->simulator->seats;
    bool anyone_asks = false;

    for (int seat = 0; seat < seats; seat++) {
        anyone_asks |= stage->roles[scheduled->players[seat]].asks;
        stage->roles[scheduled->players[seat]].seats++;
    }
    for (int stand_in = 0; anyone_asks && stand_in < STAND_INS; stand_in++) {
        for (int seat = 0; seat < seats; seat++) {
            const Role *role = &stage->roles[scheduled->players[seat]];

            setup.seats[seat] = role->asks ? stage->stand_ins[stand_in] : role->bot;
        }
        g_autoptr(Match) match = match_new(&setup, NULL);

        match_advance(match, NULL);

        Record record = match_record(match);
        count_decisions(stage, &record, scheduled->players, stand_in);
        stage->games++;
        stage->actions += (int64_t)record.action_count;
        stage->most_actions = MAX(stage->most_actions, (int64_t)record.action_count);
    }
}

static void play_games(Stage *stage)
{
    Experiment brief = *stage->experiment;
    g_autoptr(GPtrArray) revisions = g_ptr_array_new();

    brief.games = MAX(GAMES_IN_ALL / (int)brief.tables->len, FEWEST_GAMES_PER_TABLE);
    brief.pairing = PAIRING_NONE;
    g_ptr_array_add(revisions, &brief);

    g_autoptr(Schedule) schedule = schedule_new(revisions);
    for (int64_t id = 1; id <= schedule_game_count(schedule); id++) {
        ScheduledGame scheduled = schedule_scheduled_game(schedule, id);

        play_game(stage, &scheduled);
    }
}

static SeatUsage usage_per_seat(const Role *role)
{
    SeatUsage seat = {0};

    if (role->previews > 0) {
        double fewer = (double)MIN(role->decisions[0], role->decisions[1]);
        double more = (double)MAX(role->decisions[0], role->decisions[1]);
        Range decisions = range_times((Range){fewer, (fewer + more) / 2, more}, LENGTH_SPREAD);
        Range per_seat_and_preview = range_exactly(1.0 / (double)(role->seats * role->previews));

        usage_add(&seat.usage, &role->previewed, range_times(decisions, per_seat_and_preview));
    }
    return seat;
}

void dry_run_play(const Experiment *experiment, DryRun *dry_run)
{
    g_autofree Stage *stage = g_new0(Stage, 1);

    stage->experiment = experiment;
    for (int i = 0; i < STAND_INS; i++) {
        stage->stand_ins[i] = new_bot(experiment->game, stand_in_names[i]);
        g_assert(stage->stand_ins[i] != NULL);
    }
    for (guint i = 0; i < experiment->players->len; i++) {
        stage->roles[i] = cast_role(experiment, (int)i);
    }
    (experiment_is_probe(experiment) ? preview_positions : play_games)(stage);
    *dry_run = (DryRun){
        .longest_game =
            (double)(stage->most_actions * stage->games) / (double)MAX(stage->actions, 1),
        .reserved_per_call = stage->reserved / (double)MAX(stage->requests, 1),
    };
    for (guint i = 0; i < experiment->players->len; i++) {
        dry_run->players[i] = usage_per_seat(&stage->roles[i]);
        player_free(stage->roles[i].bot);
    }
    for (int i = 0; i < STAND_INS; i++) {
        player_free(stage->stand_ins[i]);
    }
}
