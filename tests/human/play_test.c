/* `magure play`, as its page sees it over HTTP. tests/web has what a browser makes of it. */
#include <signal.h>

#include "mock/mock.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/run_file.h"

enum { POLL_MICROSECONDS = 5000 };

typedef struct {
    GSubprocess *process;
    int port;
    char secret[40];
    int seen;
} Page;

static Page page_open(const char *arguments)
{
    static const char origin[] = "http://127.0.0.1:";
    Page page = {.process = magure_start("play %s", arguments)};
    g_autoptr(GDataInputStream) out =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(page.process));
    g_autofree char *address = g_data_input_stream_read_line(out, NULL, NULL, NULL);
    char *secret;

    g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(out), FALSE);
    g_assert_true(g_str_has_prefix(address, origin));
    page.port = (int)strtol(address + strlen(origin), &secret, 10);
    g_strlcpy(page.secret, secret, sizeof page.secret);
    return page;
}

static Outcome *page_close(Page *page, int status)
{
    g_autoptr(GSubprocess) process = page->process;

    g_subprocess_send_signal(process, SIGINT);

    Outcome *outcome = magure_finish(process);
    assert_status(outcome, status);
    return outcome;
}

/* Returns the status. `body` may be NULL; the caller owns what it gets. */
static int request(const Page *page, const char *method, const char *path, const char *headers,
                   char **body)
{
    g_autoptr(GSocketClient) client =
        g_object_new(G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL);
    g_autoptr(GSocketConnection) connection =
        g_socket_client_connect_to_host(client, "127.0.0.1", page->port, NULL, NULL);
    g_autoptr(GDataInputStream) in =
        g_data_input_stream_new(g_io_stream_get_input_stream(G_IO_STREAM(connection)));

    g_output_stream_printf(g_io_stream_get_output_stream(G_IO_STREAM(connection)), NULL, NULL, NULL,
                           "%s %s HTTP/1.1\r\n%sConnection: close\r\n\r\n", method, path, headers);

    g_autofree char *reply = g_data_input_stream_read_upto(in, "\x04", 1, NULL, NULL, NULL);
    if (body != NULL) {
        *body = g_strdup(strstr(reply, "\r\n\r\n") + 4);
    }
    return (int)strtol(reply + strlen("HTTP/1.1 "), NULL, 10);
}

static const char own_page[] = "Host: localhost\r\nOrigin: http://localhost\r\n";

static json_t *get_state(const Page *page, int seen)
{
    g_autofree char *path = g_strdup_printf("%sstate?seen=%d", page->secret, seen);
    g_autofree char *body = NULL;

    while (request(page, "GET", path, own_page, &body) == 204) {
        g_clear_pointer(&body, g_free);
        g_usleep(POLL_MICROSECONDS);
    }
    return json_loads(body, 0, NULL);
}

static int count_at(const json_t *state, const char *key)
{
    return (int)json_integer_value(json_object_get(state, key));
}

/* The state once the person is asked or the game is reviewed, with all the frames up to then. */
static json_t *await_turn(Page *page)
{
    for (;; g_usleep(POLL_MICROSECONDS)) {
        g_autoptr(json_t) state = get_state(page, page->seen);

        if (count_at(state, "question") != 0 || *text_at(state, "review") != '\0') {
            page->seen = count_at(state, "seen");
            return g_steal_pointer(&state);
        }
    }
}

/* The last that the page offers: the drawn tile, or a pass. The caller owns the result. */
static char *move_path(const Page *page, const json_t *state)
{
    static const char attribute[] = "data-move='";
    g_autofree char *controls = json_to_line(json_object_get(state, "controls"));

    return g_strdup_printf("%smove?question=%d&action=%ld", page->secret,
                           count_at(state, "question"),
                           strtol(g_strrstr(controls, attribute) + strlen(attribute), NULL, 10));
}

static void play_move(const Page *page, const json_t *state)
{
    g_autofree char *path = move_path(page, state);

    g_assert_cmpint(request(page, "POST", path, own_page, NULL), ==, 204);
}

/* Returns the last state. */
static json_t *play_moves(Page *page, int most)
{
    json_t *state = await_turn(page);

    for (int i = 0; i < most && count_at(state, "question") != 0; i++) {
        play_move(page, state);
        json_decref(state);
        state = await_turn(page);
    }
    return state;
}

static void test_guards(void)
{
    static const char *const strangers[] = {
        "Host: localhost\r\n",
        "Host: localhost\r\nOrigin: null\r\n",
        "Host: localhost\r\nOrigin: http://localhost:9\r\n",
        "Host: localhost\r\nOrigin: http://other.example\r\n",
        "Host: other.example\r\nOrigin: http://other.example\r\n",
    };
    static const char *const closed[] = {"/",          "/state",       "/replay?game=1",
                                         "/standings", "/part/replay", "/part/calls?turn=1"};

    scratch_enter();

    Page page = page_open("othello greedy");
    g_autoptr(json_t) state = await_turn(&page);
    g_autofree char *move = move_path(&page, state);
    g_autofree char *guessed = g_strdup(move);
    g_autofree char *illegal = g_strconcat(page.secret, "move?question=1&action=27", NULL);
    g_autofree char *empty = g_strconcat(page.secret, "move", NULL);

    guessed[strlen(page.secret) - 2] = 'x';
    for (size_t i = 0; i < G_N_ELEMENTS(strangers); i++) {
        g_assert_cmpint(request(&page, "POST", move, strangers[i], NULL), ==, 403);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(closed); i++) {
        g_autofree char *inside = g_strconcat(page.secret, "..", closed[i], NULL);

        g_assert_cmpint(request(&page, "GET", closed[i], own_page, NULL), ==, 404);
        g_assert_cmpint(request(&page, "GET", inside, own_page, NULL), ==, 404);
    }
    g_assert_cmpint(request(&page, "GET", page.secret, "Host: other.example\r\n", NULL), ==, 403);
    g_assert_cmpint(request(&page, "GET", move, own_page, NULL), ==, 404);
    g_assert_cmpint(request(&page, "POST", guessed, own_page, NULL), ==, 404);
    g_assert_cmpint(request(&page, "POST", illegal, own_page, NULL), ==, 409);
    g_assert_cmpint(request(&page, "POST", empty, own_page, NULL), ==, 409);

    /* None of those took the turn, and a move counts once. */
    g_assert_cmpint(request(&page, "POST", move, own_page, NULL), ==, 204);
    json_decref(await_turn(&page));
    g_assert_cmpint(request(&page, "POST", move, own_page, NULL), ==, 409);
    outcome_free(page_close(&page, 130));
    run_file_assert("othello-human-greedy.db", "SELECT count(*) FROM call_log", "1");
}

static void test_resumes_and_reviews(void)
{
    scratch_enter();

    Page page = page_open("othello greedy human");
    Page first = page;
    g_autoptr(json_t) left = play_moves(&page, 5);
    outcome_free(page_close(&page, 130));

    page = page_open("othello greedy human");
    g_autoptr(json_t) found = await_turn(&page);
    g_assert_cmpstr(page.secret, !=, first.secret);
    g_assert_cmpint(count_at(found, "seen"), ==, count_at(left, "seen"));
    g_assert_true(
        json_equal(json_object_get(found, "controls"), json_object_get(left, "controls")));

    g_autoptr(json_t) end = play_moves(&page, G_MAXINT);
    assert_contains(text_at(end, "review"), "The review found a better move");
    g_assert_cmpint(request(&page, "GET", "/replay?game=1", own_page, NULL), ==, 200);
    outcome_free(page_close(&page, 0));
    run_file_assert("othello-greedy-human.db", "SELECT DISTINCT model, result FROM call_log",
                    "human|replied");

    /* The same command now deals another game. */
    page = page_open("othello greedy human");
    json_decref(await_turn(&page));

    g_autoptr(Outcome) next = page_close(&page, 130);
    assert_contains(next->err, "playing into othello-greedy-human.2.db");
}

/* A game of mahjong in game.db, from game.yaml. */
static Page page_open_with_model(Mock *mock, const char *more_players)
{
    g_autofree char *experiment = g_strdup_printf(
        "{game: mahjong, players: {me: human,"
        " model: {model: anthropic/claude-haiku-5-5, base_url: '%s', timeout: 20}%s}}",
        mock_url(mock), more_players);

    scratch_enter();
    scratch_write("game.yaml", experiment);
    g_setenv("ANTHROPIC_API_KEY", "mock-key", TRUE);
    return page_open("game.yaml --seed 918273645 --out game.db");
}

/* With a paid opponent the run stores the game and then measures its luck, which takes seconds. */
static void test_a_signal_after_the_last_move_ends_it(void)
{
    g_autoptr(Mock) mock = mock_start(&(MockSettings){0});
    Page page = page_open_with_model(mock, ", a: cautious, b: cautious");
    int answered = 0;

    while (run_file_number("game.db", "SELECT count(*) FROM results") == 0) {
        g_autoptr(json_t) state = get_state(&page, page.seen);

        page.seen = count_at(state, "seen");
        if (count_at(state, "question") > answered) {
            answered = count_at(state, "question");
            play_move(&page, state);
        }
        g_usleep(POLL_MICROSECONDS);
    }

    g_autoptr(Outcome) outcome = page_close(&page, 130);
    assert_contains(outcome->err, "magure review game.db");
}

/* A model that lets every tile pass. Each of its answers waits until the test releases it. */
typedef struct {
    int asked, released; /* atomic */
    int chances_to_call;
} Opponent;

static void play_opponent(MockCall *call, void *context)
{
    static char content[128];
    Opponent *opponent = context;
    const MockQuestion *question = &call->questions[0];
    bool may_call = g_ptr_array_find_with_equal_func(question->options, "pass", g_str_equal, NULL);

    opponent->chances_to_call += may_call;
    g_snprintf(content, sizeof content, "{\"reason\": \"<i>my plan\", \"move\": \"%s\"}",
               may_call ? "pass" : question->choice);
    call->content = content;
    for (int number = g_atomic_int_add(&opponent->asked, 1) + 1;
         g_atomic_int_get(&opponent->released) < number;) {
        g_usleep(POLL_MICROSECONDS);
    }
}

static int count_parts(const char *text, const char *part)
{
    g_auto(GStrv) pieces = g_strsplit(text, part, -1);

    return (int)g_strv_length(pieces) - 1;
}

static int count_face_down(const json_t *frame)
{
    return count_parts(text_at(frame, "picture"), "'#m37'");
}

/* The frame with the hand's result, or NULL. Those before it show no other hand and no reason. */
static json_t *find_result(const json_t *state)
{
    const json_t *frames = json_object_get(state, "frames");

    for (size_t i = 0; i < json_array_size(frames); i++) {
        json_t *frame = json_array_get(frames, i);

        if (json_is_true(json_object_get(frame, "pauses"))) {
            return json_incref(frame);
        }
        g_assert_cmpstr(text_at(frame, "notes"), ==, "");
        g_assert_cmpint(count_face_down(frame), >=, 3 * 13);
    }
    return NULL;
}

/* Looks at the page during every one of the models' decisions. It must not have gone past the
 * person's own move, unless the person is asked about the same tile. */
static json_t *play_first_hand(Page *page, Opponent *opponent)
{
    for (int own_move = 1, polls_ahead = 0;; g_usleep(POLL_MICROSECONDS)) {
        int asked = g_atomic_int_get(&opponent->asked);
        g_autoptr(json_t) state = get_state(page, page->seen);
        json_t *result = find_result(state);

        if (result != NULL) {
            return result;
        }
        page->seen = count_at(state, "seen");
        if (count_at(state, "question") != 0) {
            play_move(page, state);
            own_move = page->seen + 1;
            polls_ahead = 0;
        } else if (page->seen <= own_move) {
            g_atomic_int_set(&opponent->released, asked);
        } else {
            /* The question follows its frames at once, and no model answers meanwhile. */
            g_assert_cmpint(++polls_ahead, <, 2000);
        }
    }
}

static void test_hides(void)
{
    Opponent opponent = {0};
    g_autoptr(Mock) mock =
        mock_start(&(MockSettings){.script = play_opponent, .context = &opponent});
    Page page = page_open_with_model(mock, "");
    g_autoptr(json_t) result = play_first_hand(&page, &opponent);
    int reasons = count_parts(text_at(result, "notes"), "my plan");

    g_assert_cmpint(opponent.chances_to_call, >, 0);
    g_assert_cmpint(count_face_down(result), <, 13);
    g_assert_cmpint(reasons, >, 0);
    g_assert_null(strstr(text_at(result, "notes"), "<i>"));

    /* A page that is opened in the next hand gets the first hand's reasons, and no others. */
    g_atomic_int_set(&opponent.released, G_MAXINT);
    json_decref(play_moves(&page, 2));

    g_autoptr(json_t) fresh = get_state(&page, -1);
    g_autofree char *whole = json_to_line(fresh);
    g_assert_cmpint(count_parts(whole, "my plan"), ==, reasons);
    g_assert_cmpint(mock_counters(mock).answered, >, reasons);

    g_autoptr(Outcome) outcome = page_close(&page, 130);
    g_assert_cmpstr(outcome->out, ==, "");
    g_assert_false(g_regex_match_simple("918273645|my plan|in flight", outcome->err, 0, 0));

    g_autoptr(Outcome) refusal = magure("play game.yaml --seed 1 --out game.db");
    assert_status(refusal, 2);
    g_assert_null(strstr(refusal->err, "918273645"));

    /* Going on buys no answer twice. */
    page = page_open("game.yaml --out game.db");
    json_decref(play_moves(&page, 1));
    outcome_free(page_close(&page, 130));
    g_assert_cmpint(mock_counters(mock).repeated, ==, 0);
}

static void test_refusals(void)
{
    scratch_enter();
    scratch_write("bots.yaml", "{game: othello, players: [greedy, random]}");
    scratch_write("router.yaml", "{game: othello, players: {r: {first: typesafe/jev-1.14.0,"
                                 " then: human, threshold: 0.5}}}");
    scratch_write("seer.yaml", "{game: mahjong, players: {me: {human: true, reveal: all}}}");
    expect_magure(2, "a person plays only through magure play", "run othello human greedy");
    expect_magure(2, "no seat is yours", "play bots.yaml");
    expect_magure(2, "make 3 tables", "play othello greedy random");
    expect_magure(2, "human would hold 4 seats", "play mahjong human");
    expect_magure(2, "human would hold 2 seats", "play othello human human");
    expect_magure(2, "cannot be a part of another player", "play router.yaml");
    expect_magure(2, "unknown key \"reveal\"", "play seer.yaml");
    g_setenv("ANTHROPIC_API_KEY", "mock-key", TRUE);

    g_autoptr(Mock) mock = mock_start(&(MockSettings){0});
    g_setenv("ANTHROPIC_BASE_URL", mock_url(mock), TRUE);
    expect_magure(2, "budget clearly cannot pay",
                  "play othello anthropic/claude-haiku-5-5 --budget 0.00001");
    g_unsetenv("ANTHROPIC_BASE_URL");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/play/guards", test_guards);
    g_test_add_func("/play/resumes-and-reviews", test_resumes_and_reviews);
    g_test_add_func("/play/late-signal", test_a_signal_after_the_last_move_ends_it);
    g_test_add_func("/play/hides", test_hides);
    g_test_add_func("/play/refusals", test_refusals);
    return g_test_run();
}
