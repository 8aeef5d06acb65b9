/* What every registered game must do, under each of its presets. */
#include <math.h>
#include <string.h>

#include "games/luck.h"
#include "games/picture.h"
#include "games/position.h"
#include "games/registry.h"
#include "games/scoreboard.h"
#include "games/wording.h"
#include "players/preview.h"
#include "review/fitted_reference.h"
#include "review/luck.h"
#include "support/files.h"
#include "support/markup.h"

enum { GAMES = 12, MOST_ACTIONS = 20000, TURNS_BETWEEN_SHUFFLES = 7, TURNS_BETWEEN_PROMPTS = 91 };
enum { TURNS_BETWEEN_PICTURES = 23, MOST_GRADED_TURNS = 24, SHORT_GAME = 16 };

typedef struct {
    const Game *game;
    const Preset *preset;
} Subject;

typedef void (*TurnCheck)(const Game *game, const void *state, int seat, size_t turn);

typedef struct {
    Record record;
    uint8_t position[MAX_DEALT_POSITION];
    Action actions[MOST_ACTIONS];
    Tallies tallies;
} Played;

static Action bot_choice(const Bot *bot, const Choice *choice, uint64_t seed)
{
    g_autofree void *settings = bot_new_settings(bot);
    Rng rng = rng_new(seed);

    return choice->legal_count > 1 ? bot->choose(settings, choice, &rng) : choice->legal[0];
}

/* Random play seldom wins a mahjong hand, so in every other game `greedy` makes most moves. Returns
 * the final state. */
static void *play(const Game *game, const void *rules, uint64_t deal, TurnCheck check,
                  Played *played)
{
    const Simulator *simulator = game->simulator;
    const Bot *greedy = game_find_bot(game, "greedy", NULL);
    void *state = g_malloc0(simulator->state_size);
    Sink sink = {game->tallies->receive, &played->tallies};
    Record *record = &played->record;
    Rng rng = rng_new(deal);

    *record = (Record){game, rules, game_deal(game, rules, 99, deal, played->position),
                       played->actions, 0};
    played->tallies = (Tallies){0};
    g_assert_true(simulator->start(state, rules, &record->start, &sink));
    for (SeatSet seats; (seats = simulator->to_act(state)) != 0;) {
        int seat = seat_set_first(seats);
        const Bot *bot = deal % 2 == 1 && rng_below(&rng, 10) > 0 ? greedy : &random_bot;
        Choice choice;

        g_assert_cmpuint(record->action_count, <, MOST_ACTIONS);
        g_assert_cmpuint(seats, <, 1U << simulator->seats);
        choice_init(&choice, simulator, state, seat, REVEAL_NONE);
        g_assert_cmpint(choice.legal_count, >=, 1);
        if (check != NULL) {
            check(game, state, seat, record->action_count);
        }
        played->actions[record->action_count] = bot_choice(bot, &choice, rng_next(&rng));
        simulator->apply(state, seat, played->actions[record->action_count++], &sink);
    }
    return state;
}

static void check_audit(const Game *game, const void *state, G_GNUC_UNUSED int seat,
                        G_GNUC_UNUSED size_t turn)
{
    if (game->simulator->audit != NULL) {
        g_assert_cmpstr(game->simulator->audit(state), ==, NULL);
    }
}

/* A game of a few moves is played more often, to meet as many kinds of position. */
static void play_all(const Subject *subject, int games, TurnCheck check)
{
    g_autofree void *rules = game_new_rules(subject->game, subject->preset->name, NULL);
    g_autofree Played *played = g_new(Played, 1);

    size_t turns = 0;

    for (int deal = 0; deal < games || turns < (size_t)games * SHORT_GAME; deal++) {
        g_autofree void *state = play(subject->game, rules, deal, check, played);

        check_audit(subject->game, state, 0, 0);
        turns += played->record.action_count;
    }
}

static void test_ends_and_conserves(gconstpointer subject)
{
    play_all(subject, GAMES, check_audit);
}

static void test_replays_identically(gconstpointer data)
{
    const Subject *subject = data;
    const Simulator *simulator = subject->game->simulator;
    g_autofree void *rules = game_new_rules(subject->game, subject->preset->name, NULL);
    g_autofree Played *played = g_new(Played, 1);

    for (int deal = 0; deal < GAMES; deal++) {
        g_autofree void *state = play(subject->game, rules, deal, NULL, played);
        Record *record = &played->record;
        g_autofree void *replayed = record_replay(record, record->action_count, NULL, NULL);
        Tallies tallies;
        int firsts = 0;

        g_assert_cmpmem(replayed, simulator->state_size, state, simulator->state_size);
        g_assert_true(record_tally(record, &tallies, NULL));
        g_assert_cmpmem(&tallies, sizeof tallies, &played->tallies, sizeof tallies);
        for (int seat = 0; seat < simulator->seats; seat++) {
            g_assert_cmpint(tallies.counts[seat][TALLY_PLACEMENT], >=, 1);
            g_assert_cmpint(tallies.counts[seat][TALLY_PLACEMENT], <=, simulator->seats);
            firsts += tallies.counts[seat][TALLY_PLACEMENT] == 1;
        }
        g_assert_cmpint(firsts, >=, 1);

        played->actions[record->action_count++] = played->actions[0];
        g_assert_false(record_tally(record, &tallies, NULL));
    }
}

static void check_bots(const Game *game, const void *state, int seat, size_t turn)
{
    Choice choice;

    choice_init(&choice, game->simulator, state, seat, (Reveal)(turn % 3));
    for (const Bot *const *bot = game->bots; *bot != NULL; bot++) {
        Action action = bot_choice(*bot, &choice, turn);

        g_assert_nonnull(memchr(choice.legal, action, choice.legal_count));
        g_assert_cmpint(bot_choice(*bot, &choice, turn), ==, action);
    }
}

static void test_bots_play_legally(gconstpointer subject)
{
    play_all(subject, 2, check_bots);
}

static char *prompts(const Game *game, const Choice *choice)
{
    g_autoptr(json_t) spec =
        json_pack("{s:s, s:s}", "model", "ollama/any", "method",
                  wording_facts(game->wording)[0] != NULL ? "atomic" : "basic");
    const char *bad_key;
    g_autoptr(Player) player = player_new(game, "model", spec, NULL, NULL, &bad_key, NULL);
    g_autoptr(GPtrArray) requests =
        player_preview(player, &(Decision){.choice = *choice}, NULL, NULL);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < requests->len; i++) {
        g_string_append(text, ((const Request *)requests->pdata[i])->body);
    }
    return g_string_free(text, FALSE);
}

static void check_same_choice(const Game *game, const void *state, const void *shuffled, int seat,
                              size_t turn)
{
    Choice before;
    Choice after;

    choice_init(&before, game->simulator, state, seat, REVEAL_NONE);
    choice_init(&after, game->simulator, shuffled, seat, REVEAL_NONE);
    g_assert_cmpmem(after.legal, after.legal_count, before.legal, before.legal_count);
    for (const Bot *const *bot = game->bots; *bot != NULL; bot++) {
        g_assert_cmpint(bot_choice(*bot, &after, turn), ==, bot_choice(*bot, &before, turn));
    }
    if (turn % TURNS_BETWEEN_PROMPTS == 0 && before.legal_count > 1) {
        g_autofree char *first = prompts(game, &before);
        g_autofree char *second = prompts(game, &after);

        g_assert_cmpstr(second, ==, first);
    }
}

static void check_secrecy(const Game *game, const void *state, int acting, size_t turn)
{
    const Simulator *simulator = game->simulator;
    Rng rng = rng_new(turn);

    for (int seat = 0; turn % TURNS_BETWEEN_SHUFFLES == 0 && seat < simulator->seats; seat++) {
        g_autofree void *shuffled = g_memdup2(state, simulator->state_size);
        View before;
        View after;

        simulator->shuffle_hidden(shuffled, seat, &rng);
        for (int tries = 0; memcmp(shuffled, state, simulator->state_size) == 0; tries++) {
            g_assert_cmpint(tries, <, 100);
            simulator->shuffle_hidden(shuffled, seat, &rng);
        }
        simulator->view(state, seat, REVEAL_NONE, &before);
        simulator->view(shuffled, seat, REVEAL_NONE, &after);
        g_assert_null(before.undealt);
        for (int other = 0; other < simulator->seats; other++) {
            g_assert_true((before.hands[other] != NULL) == (other == seat));
        }
        g_assert_cmpmem(after.public_part, simulator->public_size, before.public_part,
                        simulator->public_size);
        g_assert_cmpmem(after.hands[seat], simulator->hand_size, before.hands[seat],
                        simulator->hand_size);
        if (seat == acting) {
            check_same_choice(game, state, shuffled, seat, turn);
        }
    }
}

static void test_hidden_things_change_no_view(gconstpointer subject)
{
    play_all(subject, 4, check_secrecy);
}

static void check_forfeit(const Game *game, const void *state, int seat, G_GNUC_UNUSED size_t turn)
{
    Tallies tallies = {0};

    game->tallies->forfeit(&tallies, state, seat);
    for (int other = 0; other < game->simulator->seats; other++) {
        g_assert_true((tallies.counts[other][TALLY_PLACEMENT] == game->simulator->seats) ==
                      (other == seat));
    }
}

static void test_a_forfeit_comes_last(gconstpointer subject)
{
    play_all(subject, 2, check_forfeit);
}

static void check_move_names(const Game *game, const void *state, int seat,
                             G_GNUC_UNUSED size_t turn)
{
    const Wording *wording = game->wording;
    Action moves[MAX_LEGAL_ACTIONS];
    Choice choice;

    choice_init(&choice, game->simulator, state, seat, REVEAL_NONE);
    g_assert_true(choice_allows(&choice, wording_default_move(wording, &choice)));
    g_assert_cmpint(wording_read_move(wording, &choice, "no such move"), <, 0);

    g_autoptr(json_t) for_programs = wording_state(wording, &choice, true);
    g_assert_cmpuint(json_object_size(for_programs), >, 0);

    int count = wording_offered(wording, &choice, moves);
    for (Language language = 0; count > 1 && language < LANGUAGE_COUNT; language++) {
        Phrases phrases = wording_phrases(wording, language);

        for (int i = 0; i < count; i++) {
            char name[MOVE_NAME_SIZE];

            wording->name_move(&choice, moves[i], &phrases, name);
            g_assert_cmpint(wording_read_move(wording, &choice, name), ==, moves[i]);

            g_autofree char *quoted = g_strdup_printf(" **\"%s\"**.", name);
            g_assert_cmpint(wording_read_move(wording, &choice, quoted), ==, moves[i]);
        }
    }
}

static void test_move_names_read_back(gconstpointer subject)
{
    play_all(subject, 2, check_move_names);
}

typedef struct {
    const Record *record;
    int positions;
    bool ended;
} FrameCount;

static void check_frame(const Frame *frame, void *context)
{
    FrameCount *count = context;
    const Simulator *simulator = frame->game->simulator;
    int seat = frame->viewpoint->seat;

    g_assert_false(count->ended);
    count->ended = g_str_equal(frame->label, "end");
    g_assert_null(frame->view.undealt);
    for (int other = 0; simulator->shuffle_hidden != NULL && other < simulator->seats; other++) {
        g_assert_true(other == seat || frame->view.hands[other] == NULL);
        g_assert_true(frame->choice == NULL || frame->choice->view.seat == seat);
    }
    if (frame->move != NO_MOVE) {
        g_assert_cmpint(frame->move, ==, count->record->actions[frame->turn - 1]);
    }
    if (frame->event != NULL || count->positions++ % TURNS_BETWEEN_PICTURES == 0 || count->ended) {
        Marks marks = {1, {{frame->choice != NULL ? frame->choice->legal[0] : 0, "<1%", 1}}};
        g_autofree char *svg = picture_still(frame, &marks);
        g_autofree char *text = markup_read_text(svg);

        g_assert_nonnull(strstr(text, frame->viewpoint->names[seat]));
    }
}

/* Each turn that is no secret has a frame, which is well-formed whatever the names and holds no
 * other seat's hand. */
static void test_pictures(gconstpointer data)
{
    const Subject *subject = data;
    g_autofree void *rules = game_new_rules(subject->game, subject->preset->name, NULL);
    g_autofree Played *played = g_new(Played, 1);

    g_free(play(subject->game, rules, 1, NULL, played));
    for (int seat = 0; seat < subject->game->simulator->seats; seat++) {
        Viewpoint viewpoint = {
            seat, REVEAL_NONE, (Language)(seat % LANGUAGE_COUNT), {"<a>", "b&", "'c", "\"d"}};
        FrameCount count = {&played->record};

        g_assert_true(picture_each_frame(&played->record, &viewpoint, check_frame, &count, NULL));
        g_assert_cmpint(count.positions, <=, played->record.action_count + 1);
        g_assert_true(count.positions == (int)played->record.action_count + 1 ||
                      picture_of(subject->game)->is_secret_turn != NULL);
        g_assert_true(count.ended);
    }
}

/* The judge's own best move loses nothing. */
static void check_grade(const Record *before, const ReviewSettings *settings, const Choice *choice,
                        const Grade *grade)
{
    const Game *game = before->game;
    Grade best;

    g_assert_cmpint(grade->turn, ==, before->action_count + 1);
    g_assert_cmpint(grade->seat, ==, choice->view.seat);
    g_assert_cmpstr(grade->phase, ==, wording_phase(game->wording, choice));
    g_assert_true(game->position_parser == NULL ||
                  g_strv_contains(game->position_parser->phases, grade->phase));
    g_assert_true(choice_allows(choice, grade->best));
    g_assert_true(isfinite(grade->loss));
    g_assert_true(grade->loss >= 0 || game->judge->yardsticks != NULL);
    g_assert_cmpint(grade->marks & ~grade->occasions, ==, 0);
    g_assert_cmpint(grade->occasions >> g_strv_length((char **)game->judge->marks), ==, 0);
    judge_moves(before, settings, &grade->best, 1, &best);
    g_assert_cmpfloat_with_epsilon(best.loss, 0, 1e-9);
    grade_clear(&best);
}

static void test_the_judge_grades_each_choice(gconstpointer data)
{
    const Subject *subject = data;
    const Game *game = subject->game;
    const ReviewSettings settings = {.graded = 1U << 1, .rollouts = 2, .exact_from = 1, .seed = 5};
    g_autofree void *rules = game_new_rules(game, subject->preset->name, NULL);
    g_autofree Played *played = g_new(Played, 1);
    g_autoptr(GArray) grades = grade_list_new();
    guint next = 0;

    g_free(play(game, rules, 0, NULL, played));
    played->record.action_count = MIN(played->record.action_count, MOST_GRADED_TURNS);
    judge_game(&played->record, &settings, grades);
    for (size_t turn = 0; turn < played->record.action_count; turn++) {
        Record before = played->record;
        Choice choice;

        before.action_count = turn;

        g_autofree void *state = record_replay(&before, turn, NULL, NULL);
        choice_init(&choice, game->simulator, state, seat_set_first(game->simulator->to_act(state)),
                    REVEAL_NONE);
        if (choice.view.seat == 1 && choice.legal_count > 1) {
            g_assert_cmpuint(next, <, grades->len);
            check_grade(&before, &settings, &choice, &g_array_index(grades, Grade, next++));
        }
    }
    g_assert_cmpuint(next, >, 0);
    g_assert_cmpuint(next, ==, grades->len);
}

static void test_parts_agree(gconstpointer data)
{
    const Game *game = ((const Subject *)data)->game;
    const Scoreboard *scoreboard = game->scoreboard;

    g_assert_cmpint(scoreboard_compared_count(scoreboard), <=, MAX_COMPARED_METRICS);
    g_assert_cmpint(scoreboard_adjusted_count(scoreboard), <=, MAX_LUCK_METRICS);
    g_assert_true((scoreboard->adjusted != NULL) == (game->luck != NULL));
    g_assert_true((scoreboard->graded != NULL) == (game->judge != NULL));
    for (const GradedMetric *each = scoreboard->graded; each != NULL && each->metric.name != NULL;
         each++) {
        g_assert_true(each->mark == NULL || g_strv_contains(game->judge->marks, each->mark));
    }
    if (game->luck != NULL) {
        g_assert_nonnull(game_find_bot(game, luck_field_bot(game), NULL));
        g_assert_nonnull(scoreboard_adjusted(scoreboard, scoreboard->metrics));
    }
}

static void check_reference(const Game *game, const void *state, int seat, size_t turn)
{
    g_autofree FittedReference *fitted = fitted_reference_new(game->luck, NULL);
    Rng rng = rng_new(turn);
    Choice choice;

    choice_init(&choice, game->simulator, state, seat, REVEAL_NONE);
    for (int draw = 0; choice.legal_count > 1 && draw < 8; draw++) {
        g_assert_true(choice_allows(
            &choice, game->luck->reference->bot->choose(fitted->settings, &choice, &rng)));
    }
}

/* Two decisions with the same random numbers would make a reference play otherwise in rollouts
 * than it does at one decision, which biases luck. */
static void check_decision_numbers(const Record *record)
{
    const LuckModel *model = record->game->luck;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (g_auto(RecordCursor) at = record_cursor(record);
         model->decision_number != NULL && record_cursor_has_action(&at);
         record_cursor_advance(&at)) {
        int stretch = model->stretches_ended != NULL ? model->stretches_ended(at.state) : 0;
        int number = model->decision_number(at.state, at.seat);

        g_assert_cmpuint(number, <, 1 << 16);
        g_assert_true(g_hash_table_add(seen, GINT_TO_POINTER(stretch << 16 | number)));
    }
}

/* A final worth is its metric's count, apart from a constant, which cancels in luck. */
static void test_luck_is_in_the_metrics_units(gconstpointer data)
{
    const Subject *subject = data;
    const Game *game = subject->game;
    int seats = game->simulator->seats;
    g_autofree void *rules = game_new_rules(game, subject->preset->name, NULL);
    g_autofree Played *played = g_new(Played, 1);
    Worth offsets = {0};

    for (int deal = 0; deal < 4; deal++) {
        g_autofree void *state = play(game, rules, deal, check_reference, played);
        g_autoptr(GArray) luck = g_array_new(FALSE, FALSE, sizeof(Luck));
        Worth worth = game->luck->worth(state);

        check_decision_numbers(&played->record);
        luck_measure(&played->record, &(ReviewSettings){.rollouts = 1}, luck);
        g_assert_cmpint(g_array_index(luck, Luck, luck->len - 1).last_turn, ==,
                        played->record.action_count);
        for (int i = 0; i < scoreboard_adjusted_count(game->scoreboard) * seats; i++) {
            Term term = game->scoreboard->adjusted[i / seats].count;
            double offset = worth.of[i / seats][i % seats] -
                            term_value(term, &played->tallies, seats, i % seats);

            g_assert_true(deal == 0 || offset == offsets.of[i / seats][i % seats]);
            offsets.of[i / seats][i % seats] = offset;
        }
    }
}

static void add(Subject subject, const char *name, GTestDataFunc test)
{
    g_autofree char *path =
        g_strjoin("/", "/conformance", subject.game->name, subject.preset->name, name, NULL);

    g_test_add_data_func_full(path, g_memdup2(&subject, sizeof subject), test, g_free);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    for (const Game *const *game = registered_games; *game != NULL; game++) {
        for (const Preset *preset = (*game)->presets; preset->name != NULL; preset++) {
            Subject subject = {*game, preset};

            add(subject, "ends-and-conserves", test_ends_and_conserves);
            add(subject, "replays-identically", test_replays_identically);
            add(subject, "bots-play-legally", test_bots_play_legally);
            add(subject, "a-forfeit-comes-last", test_a_forfeit_comes_last);
            add(subject, "move-names-read-back", test_move_names_read_back);
            add(subject, "pictures", test_pictures);
            add(subject, "parts-agree", test_parts_agree);
            if ((*game)->judge != NULL) {
                add(subject, "the-judge-grades-each-choice", test_the_judge_grades_each_choice);
            }
            if ((*game)->luck != NULL) {
                add(subject, "luck-is-in-the-metrics-units", test_luck_is_in_the_metrics_units);
            }
            if ((*game)->simulator->shuffle_hidden != NULL) {
                add(subject, "hidden-things-change-no-view", test_hidden_things_change_no_view);
            }
        }
    }
    return g_test_run();
}
