#include "plan/dry_run.h"

#include "base/threads.h"
#include "games/position.h"
#include "play/match.h"
#include "players/preview.h"

enum { GAMES_IN_ALL = 160, FEWEST_GAMES_PER_TABLE = 4, DECISIONS_PER_PREVIEW = 37 };
enum { MOST_POSITIONS_PREVIEWED = 40 };

/* How a model plays decides how long its games are. It is taken to lie between these two. */
static const char *const substitute_names[] = {"greedy", "random"};
enum { SUBSTITUTES = G_N_ELEMENTS(substitute_names) };
static const Range LENGTH_SPREAD = {0.95, 1, 1.1};

/* The share of its moves that a router hands over; it was half in the Othello study. */
static const Range HANDED_OVER = {0.1, 0.5, 1};

typedef struct {
    const Player *player;
    bool asks;
    Player *bot; /* unless it asks: itself, but with default settings, which are quick */
    int64_t decisions[SUBSTITUTES];
    int64_t seats; /* played with each substitute */
    int64_t previews;
    Usage previewed;
} PlayerCounts;

typedef struct {
    Usage usage;
    Range share; /* of the decisions that come to it */
    double worst_cost;
} PricedRequest;

/* A decision whose requests are built and priced. */
typedef struct {
    PlayerCounts *own;
    void *state;
    int seat;
    GArray *requests; /* PricedRequest */
} PreviewedDecision;

typedef struct {
    const Experiment *experiment;
    PlayerCounts counts[EXPERIMENT_MOST_PLAYERS];
    Player *substitutes[SUBSTITUTES];
    int64_t games, actions, most_actions;
    GArray *previews; /* PreviewedDecision */
    int64_t requests;
    double reserved;
} DryRunState;

static Player *new_bot(const Game *game, const char *name)
{
    g_autoptr(json_t) spec = json_string(name);

    return player_new(game, name, spec, NULL, NULL, NULL, NULL);
}

static PlayerCounts start_counts(const Game *game, const Player *player)
{
    SeatBrief brief;

    player_brief(player, &brief);
    return (PlayerCounts){
        .player = player,
        .asks = brief.bot == NULL,
        .bot = brief.bot != NULL ? new_bot(game, brief.bot->name) : NULL,
    };
}

static void price_requests(const Simulator *simulator, const PreviewedDecision *preview,
                           const Player *player, Range share)
{
    RouterParts parts = player_router_parts(player);

    if (parts.first != NULL) {
        price_requests(simulator, preview, parts.first, share);
        price_requests(simulator, preview, parts.then, range_times(share, HANDED_OVER));
        return;
    }

    Decision decision = {0};

    choice_init(&decision.choice, simulator, preview->state, preview->seat, player_reveal(player));

    g_autoptr(GPtrArray) requests = player_preview(player, &decision, NULL, NULL);
    for (guint i = 0; i < requests->len; i++) {
        const Request *request = requests->pdata[i];

        g_array_append_vals(preview->requests,
                            &(PricedRequest){usage_of_request(request), share, request->worst_cost},
                            1);
    }
}

static void price_preview(int index, void *context)
{
    const DryRunState *run = context;
    const PreviewedDecision *preview = &g_array_index(run->previews, PreviewedDecision, index);

    price_requests(run->experiment->game->simulator, preview, preview->own->player,
                   range_exactly(1));
}

static void preview_clear(void *preview)
{
    g_free(((PreviewedDecision *)preview)->state);
    g_array_unref(((PreviewedDecision *)preview)->requests);
}

static void preview_decision(const DryRunState *run, PlayerCounts *own, const void *state, int seat)
{
    PreviewedDecision preview = {own,
                                 g_memdup2(state, run->experiment->game->simulator->state_size),
                                 seat, g_array_new(FALSE, FALSE, sizeof(PricedRequest))};

    g_array_append_val(run->previews, preview);
}

/* Building the requests is most of the work, so all cores do that. They are added up in order. */
static void add_up_previews(DryRunState *run)
{
    static const Usage one_decision = {.of[USAGE_DECISIONS] = {1, 1, 1}};

    threads_share("preview", (int)g_get_num_processors(), (int)run->previews->len, price_preview,
                  run);
    for (guint i = 0; i < run->previews->len; i++) {
        const PreviewedDecision *preview = &g_array_index(run->previews, PreviewedDecision, i);

        for (guint j = 0; j < preview->requests->len; j++) {
            const PricedRequest *request = &g_array_index(preview->requests, PricedRequest, j);

            usage_add(&preview->own->previewed, &request->usage, request->share);
            run->requests++;
            run->reserved += request->worst_cost;
        }
        usage_add(&preview->own->previewed, &one_decision,
                  range_exactly(preview->requests->len > 0));
        preview->own->previews++;
    }
}

/* A probe's "game" is one decision, and its positions are at hand. */
static void preview_positions(DryRunState *run)
{
    const Experiment *experiment = run->experiment;
    const GPtrArray *positions = experiment->probe.positions;

    run->games = run->actions = run->most_actions = 1;
    for (guint i = 0; i < positions->len; i += positions->len / MOST_POSITIONS_PREVIEWED + 1) {
        Choice choice;
        g_autofree void *state =
            position_open(position_record(positions->pdata[i]), REVEAL_NONE, &choice);

        for (guint table = 0; table < experiment->tables->len; table++) {
            PlayerCounts *own = &run->counts[experiment_table(experiment, table)->players[0]];

            own->seats = own->decisions[0] = own->decisions[1] = 1;
            if (own->asks) {
                preview_decision(run, own, state, choice.view.seat);
            }
        }
    }
}

static void count_decisions(DryRunState *run, const Record *record, const int *players,
                            int substitute)
{
    for (g_auto(RecordCursor) at = record_cursor(record); record_cursor_has_action(&at);
         record_cursor_advance(&at)) {
        PlayerCounts *own = &run->counts[players[at.seat]];

        if (own->asks && record_cursor_is_decision(&at) &&
            own->decisions[substitute]++ % DECISIONS_PER_PREVIEW == 0) {
            preview_decision(run, own, at.state, at.seat);
        }
    }
}

static void play_game(DryRunState *run, const ScheduledGame *scheduled)
{
    MatchSetup setup = match_setup(run->experiment, scheduled);
    int seats = setup.game->simulator->seats;
    bool anyone_asks = false;

    for (int seat = 0; seat < seats; seat++) {
        anyone_asks |= run->counts[scheduled->players[seat]].asks;
        run->counts[scheduled->players[seat]].seats++;
    }
    for (int substitute = 0; anyone_asks && substitute < SUBSTITUTES; substitute++) {
        for (int seat = 0; seat < seats; seat++) {
            const PlayerCounts *own = &run->counts[scheduled->players[seat]];

            setup.seats[seat] = own->asks ? run->substitutes[substitute] : own->bot;
        }
        g_autoptr(Match) match = match_new(&setup, NULL);

        match_advance(match, NULL);

        Record record = match_record(match);
        count_decisions(run, &record, scheduled->players, substitute);
        run->games++;
        run->actions += (int64_t)record.action_count;
        run->most_actions = MAX(run->most_actions, (int64_t)record.action_count);
    }
}

static void play_games(DryRunState *run)
{
    Experiment brief = *run->experiment;
    g_autoptr(GPtrArray) revisions = g_ptr_array_new();

    brief.games = MAX(GAMES_IN_ALL / (int)brief.tables->len, FEWEST_GAMES_PER_TABLE);
    brief.pairing = PAIRING_NONE;
    g_ptr_array_add(revisions, &brief);

    g_autoptr(Schedule) schedule = schedule_new(revisions);
    for (int64_t id = 1; id <= schedule_game_count(schedule); id++) {
        ScheduledGame scheduled = schedule_scheduled_game(schedule, id);

        play_game(run, &scheduled);
    }
}

static SeatUsage usage_per_seat(const PlayerCounts *own)
{
    SeatUsage seat = {0};

    if (own->previews > 0) {
        double fewer = (double)MIN(own->decisions[0], own->decisions[1]);
        double more = (double)MAX(own->decisions[0], own->decisions[1]);
        Range decisions = range_times((Range){fewer, (fewer + more) / 2, more}, LENGTH_SPREAD);
        Range per_seat_and_preview = range_exactly(1.0 / (double)(own->seats * own->previews));

        usage_add(&seat.usage, &own->previewed, range_times(decisions, per_seat_and_preview));
    }
    return seat;
}

void dry_run_play(const Experiment *experiment, DryRun *dry_run)
{
    g_autofree DryRunState *run = g_new0(DryRunState, 1);
    g_autoptr(GArray) previews = g_array_new(FALSE, FALSE, sizeof(PreviewedDecision));

    g_array_set_clear_func(previews, preview_clear);
    run->experiment = experiment;
    run->previews = previews;
    for (int i = 0; i < SUBSTITUTES; i++) {
        run->substitutes[i] = new_bot(experiment->game, substitute_names[i]);
        g_assert(run->substitutes[i] != NULL);
    }
    for (guint i = 0; i < experiment->players->len; i++) {
        run->counts[i] = start_counts(experiment->game, experiment->players->pdata[i]);
    }
    (experiment_is_probe(experiment) ? preview_positions : play_games)(run);
    add_up_previews(run);
    *dry_run = (DryRun){
        .longest_game = (double)(run->most_actions * run->games) / (double)MAX(run->actions, 1),
        .reserved_per_call = run->reserved / (double)MAX(run->requests, 1),
    };
    for (guint i = 0; i < experiment->players->len; i++) {
        dry_run->players[i] = usage_per_seat(&run->counts[i]);
        player_free(run->counts[i].bot);
    }
    for (int i = 0; i < SUBSTITUTES; i++) {
        player_free(run->substitutes[i]);
    }
}
