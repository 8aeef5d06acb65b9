/* What the server answers. tests/web has what a browser makes of it. */
#include <math.h>
#include <signal.h>

#include "analysis/results/top_highlights.h"
#include "draw/chart.h"
#include "draw/number.h"
#include "mock/mock.h"
#include "report/replay/replay.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/markup.h"
#include "support/members.h"
#include "support/run_file.h"

typedef struct {
    GSubprocess *process;
    int port;
} Viewer;

static Viewer viewer_start(void)
{
    static const char origin[] = "http://127.0.0.1:";
    Viewer viewer = {.process = magure_start("view run.db --port 0")};
    g_autoptr(GDataInputStream) out =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(viewer.process));
    g_autofree char *address = g_data_input_stream_read_line(out, NULL, NULL, NULL);

    g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(out), FALSE);
    g_assert_true(g_str_has_prefix(address, origin));
    viewer.port = (int)strtol(address + strlen(origin), NULL, 10);
    return viewer;
}

static void viewer_stop(Viewer *viewer)
{
    g_subprocess_send_signal(viewer->process, SIGINT);

    g_autoptr(Outcome) outcome = magure_finish(viewer->process);
    assert_status(outcome, 0);
    g_object_unref(viewer->process);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Viewer, viewer_stop)

/* The whole reply, whose status must be `status`. */
static char *send_request(const Viewer *viewer, int status, const char *request)
{
    g_autoptr(GSocketClient) client =
        g_object_new(G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL);
    g_autoptr(GSocketConnection) connection =
        g_socket_client_connect_to_host(client, "127.0.0.1", viewer->port, NULL, NULL);
    g_autoptr(GDataInputStream) in =
        g_data_input_stream_new(g_io_stream_get_input_stream(G_IO_STREAM(connection)));

    g_output_stream_printf(g_io_stream_get_output_stream(G_IO_STREAM(connection)), NULL, NULL, NULL,
                           "%sConnection: close\r\n\r\n", request);

    char *reply = g_data_input_stream_read_upto(in, "\x04", 1, NULL, NULL, NULL);
    g_assert_cmpint(strtol(reply + strlen("HTTP/1.1 "), NULL, 10), ==, status);
    return reply;
}

static char *get(const Viewer *viewer, int status, const char *path)
{
    g_autofree char *request = g_strdup_printf("GET %s HTTP/1.1\r\nHost: localhost\r\n", path);

    return send_request(viewer, status, request);
}

static void play(int games)
{
    scratch_write("run.yaml", "{game: othello, players:"
                              " {'<img src=x>': greedy, b: random, c: random}}");
    expect_magure(0, NULL, "run run.yaml --games %d --out run.db", games);
}

static void test_guards(void)
{
    static const struct {
        int status;
        const char *request;
    } requests[] = {
        {200, "GET / HTTP/1.1\r\nHost: 127.0.0.1:9\r\n"},
        {200, "HEAD / HTTP/1.1\r\nHost: LOCALHOST\r\n"},
        {403, "GET / HTTP/1.1\r\nHost: other.example\r\n"},
        {403, "GET / HTTP/1.1\r\nHost: localhost.other.example\r\n"},
        {403, "GET /viewer.js HTTP/1.1\r\nHost: 127.0.0.1:80.other.example\r\n"},
        {403, "GET / HTTP/1.0\r\n"},
        {405, "POST / HTTP/1.1\r\nHost: localhost\r\n"},
        {405, "DELETE /replay?game=1 HTTP/1.1\r\nHost: localhost\r\n"},
    };
    static const char *const absent[] = {
        "/run.db",
        "/run.yaml",
        "/../run.yaml",
        "/store/schema.sql",
        "/replay?game=0",
        "/replay?game=999",
        "/replay?seat=2",
        "/replay?game=%3Cimg%20src",
        "/part/list?page=-1",
        "/part/list?player=%ff",
        "/part/calls?turn=x",
        "/part/decisions?order=%3Cimg%20src",
        "/part/decisions?only=nothing",
    };

    scratch_enter();
    play(2);

    g_autofree char *before = file_checksum("run.db");
    g_auto(Viewer) viewer = viewer_start();
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        g_autofree char *reply = send_request(&viewer, requests[i].status, requests[i].request);

        assert_contains(reply, "Content-Security-Policy: default-src 'none'; script-src 'self';");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(absent); i++) {
        g_autofree char *reply = get(&viewer, 404, absent[i]);

        g_assert_cmpint(markup_count(reply, "<img src=x") + markup_count(reply, "<img src&"), ==,
                        0);
        assert_contains(reply, "class='problem'");
    }

    g_autofree char *after = file_checksum("run.db");
    g_assert_cmpstr(after, ==, before);
}

static void test_scores(void)
{
    scratch_enter();
    play(2);

    g_auto(Viewer) viewer = viewer_start();
    g_autofree char *board = get(&viewer, 200, "/part/scores?game=1&turn=38");

    assert_contains(board, ">0</text>");
    g_assert_cmpint(markup_count(board, "#o-legal"), ==, 0);
}

static void test_listens_on_loopback_only(void)
{
    g_autofree char *sockets = NULL;

    scratch_enter();
    play(2);

    g_auto(Viewer) viewer = viewer_start();
    g_autofree char *listening = g_strdup_printf(" 0100007F:%04X 00000000:0000 0A ", viewer.port);
    g_assert_true(g_file_get_contents("/proc/net/tcp", &sockets, NULL, NULL));
    assert_contains(sockets, listening);
    expect_magure(1, "Address already in use", "view run.db --port %d", viewer.port);
}

static void test_names_stay_text(void)
{
    static const char *const paths[] = {"/", "/part/list", "/part/standings", "/replay?game=1"};

    scratch_enter();
    play(2);

    g_auto(Viewer) viewer = viewer_start();
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *reply = get(&viewer, 200, paths[i]);

        assert_contains(reply, "&#60;img src=x&#62;");
        g_assert_cmpint(markup_count(reply, "<img src=x"), ==, 0);
    }
}

static void test_list(void)
{
    scratch_enter();
    play(20);

    g_auto(Viewer) viewer = viewer_start();
    g_autofree char *all = get(&viewer, 200, "/part/list?order=number&page=3");
    g_autofree char *own = get(&viewer, 200, "/part/list?player=c&page=2&lang=ja");

    assert_contains(all, "49–60 of 60");
    assert_contains(all, "game=49'");
    g_assert_cmpint(markup_count(all, "class='card "), ==, 12);
    assert_contains(own, "全40対局中 25〜40");
    g_assert_cmpint(markup_count(own, "<span class='name'>c<"), ==, 16);
}

static void test_list_by_interest(void)
{
    scratch_enter();
    play(20);

    g_auto(Viewer) viewer = viewer_start();
    g_autoptr(Store) store = store_open("run.db", NULL);
    g_autofree char *list = get(&viewer, 200, "/part/list");
    double first = NAN;
    double last = INFINITY;

    for (const char *at = list; (at = strstr(at, "game=")) != NULL; at++) {
        GameResult result;

        g_assert_true(
            store_read_result(store, strtol(at + strlen("game="), NULL, 10), &result, NULL));
        g_assert_cmpfloat(result_interest(store->game, &result), <=, last);
        last = result_interest(store->game, &result);
        first = isnan(first) ? last : first;
    }
    g_assert_cmpfloat(first, >, last);
}

static void test_a_record_cut_short_has_no_score(void)
{
    scratch_enter();
    scratch_write("start.txt", "f5d6c3\n");
    expect_magure(0, NULL, "import start.txt --out run.db");

    g_auto(Viewer) viewer = viewer_start();
    g_autofree char *list = get(&viewer, 200, "/part/list");

    assert_contains(list, "cut short");
    g_assert_cmpint(markup_count(list, "<span></span>"), ==, 2);
}

static void test_follows_the_file(void)
{
    scratch_enter();
    play(2);

    g_auto(Viewer) viewer = viewer_start();
    g_autofree char *first = get(&viewer, 200, "/part/latest");
    const char *version = strstr(first, "Magure-Version: ") + strlen("Magure-Version: ");
    g_autofree char *again =
        g_strdup_printf("/part/latest?version=%.*s", (int)strcspn(version, "\r"), version);

    g_free(get(&viewer, 204, again));
    play(4);

    g_autofree char *later = get(&viewer, 200, again);
    g_assert_cmpint(markup_count(first, "Game 12<"), ==, 0);
    g_assert_cmpint(markup_count(later, "Game 12<"), ==, 1);
}

static void test_covered_seat(void)
{
    g_autoptr(Mock) mock = mock_start(&(MockSettings){0});
    g_autofree char *experiment = g_strdup_printf(
        "{game: mahjong, games: 1, pairing: none, seats: fixed, players: {model: {model: openai/m,"
        " base_url: '%s', price: {input: 0, output: 0}}, bot: greedy},"
        " tables: [[bot, bot, model, bot]]}",
        mock_url(mock));

    scratch_enter();
    scratch_write("run.yaml", experiment);
    expect_magure(0, NULL, "run run.yaml --out run.db");

    g_auto(Viewer) viewer = viewer_start();
    g_autofree char *own = get(&viewer, 200, "/replay?game=1&hands=covered");
    g_autofree char *other = get(&viewer, 200, "/replay?game=1&hands=covered&seat=1");
    g_autofree char *address =
        g_strdup_printf("/part/calls?game=1&turn=%.0f",
                        run_file_number("run.db", "SELECT min(turn) FROM decisions"));
    g_autofree char *calls = get(&viewer, 200, address);

    g_assert_cmpint(markup_count(own, "/part/calls"), ==,
                    (int)run_file_number("run.db", "SELECT count(*) FROM decisions"));
    g_assert_cmpint(markup_count(own, "<h3>bot (South): "), ==, 0);
    assert_contains(other, "<h3>bot (South): ");
    assert_contains(other, ">bot (North)</a>");
    g_assert_cmpint(markup_count(other, "/part/calls") + markup_count(other, "<h3>model: "), ==, 0);
    assert_contains(calls, "Request 1, to openai/m");
    assert_contains(calls, "reason: It looked best.\n");
    assert_contains(calls, "<details><summary>System prompt</summary>");
    g_assert_cmpint(markup_count(own, "<h3>Turn "), ==, 0);
}

static void test_a_game_in_play_hides_who_may_call(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run mahjong greedy --games 1 --pairing none --seed 1 --out run.db");

    g_autoptr(Store) store = store_open_any("run.db", NULL);
    g_autoptr(Commentary) commentary = commentary_read(store, 1, LANGUAGE_ENGLISH, NULL);
    Record *record = &commentary->game->record;
    g_autofree char *before = NULL;
    int asked = 0;

    commentary->finished = false;
    for (record->action_count = 0; record->action_count < 40; record->action_count++) {
        g_autofree void *state = record_replay(record, record->action_count, NULL, NULL);
        GString *page = g_string_new(NULL);
        View view;

        store->game->simulator->view(state, 0, REVEAL_NONE, &view);
        g_assert_true(replay_append(page, commentary, &(ReplayOptions){.covered = true}, NULL));
        if (picture_of(store->game)->is_secret_turn(&view) &&
            (store->game->simulator->to_act(state) & 1) == 0) {
            g_assert_cmpstr(page->str, ==, before);
            asked++;
        }
        g_free(before);
        before = g_string_free(page, FALSE);
    }
    g_assert_cmpint(asked, >, 0);
}

static void test_a_player_keeps_its_colour_in_every_seat(void)
{
    scratch_enter();
    scratch_write("run.yaml", "{game: othello, players:"
                              " {a: random, c: greedy, b: {bot: search, depth: 4}}}");

    g_autoptr(json_t) report = magure_json("run run.yaml --games 2 --out run.db --format json");
    assert_member_text(report, "ranking.0.name", "b");

    g_auto(Viewer) viewer = viewer_start();
    g_autoptr(GString) pages = g_string_new(NULL);
    for (int game = 1; game <= 6; game++) {
        g_autofree char *address = g_strdup_printf("/replay?game=%d", game);
        g_autofree char *page = get(&viewer, 200, address);

        g_string_append(pages, page);
    }

    g_autofree char *key = g_strdup_printf("color='%s'/></svg>b</span>", series_colour(0));
    g_assert_cmpint(markup_count(pages->str, key), ==, 4);
}

static void test_reviewed(void)
{
    scratch_enter();
    expect_magure(0, NULL, "run mahjong greedy tsumogiri --games 1 --pairing none --out run.db");
    expect_magure(0, NULL, "review run.db --rollouts 2");

    g_auto(Viewer) viewer = viewer_start();
    g_autofree char *page = get(&viewer, 200, "/replay?game=1");
    double gain =
        run_file_number("run.db", "SELECT net_points FROM results WHERE game = 1 AND seat = 0");
    double luck = round(run_file_number(
        "run.db", "SELECT sum(score_luck) FROM stretches WHERE game = 1 AND seat = 0"));
    const NumberStyle style = {.plus = true};
    g_autofree char *split =
        g_strdup_printf("<td>%s<td>%s<td>%s<", number_text(gain, style).text,
                        number_text(luck, style).text, number_text(gain - luck, style).text);

    g_autofree char *covered = get(&viewer, 200, "/replay?game=1&hands=covered");

    assert_contains(page, split);
    g_assert_cmpint(markup_count(covered, "class='running'"), ==, 0);
    g_assert_cmpint(markup_count(page, "class='loss followed' data-frame"), ==,
                    (int)run_file_number("run.db", "SELECT count(*) FROM grades WHERE game = 1"
                                                   " AND seat = 0 AND loss > standard_error"));
    g_assert_cmpint(markup_count(page, "figures grade"), ==,
                    (int)run_file_number("run.db", "SELECT count(*) FROM grades WHERE game = 1"));
}

/* Two games of Othello between a model and a bot. */
static void write_model_run(const Mock *mock, const char *settings)
{
    g_autofree char *experiment = g_strdup_printf(
        "{game: othello, games: 2, players: {model: {model: openai/m, base_url: '%s',"
        " price: {input: 0, output: 0}, %s}, bot: greedy}}",
        mock_url(mock), settings);

    scratch_enter();
    scratch_write("run.yaml", experiment);
}

static void test_decisions(void)
{
    g_autoptr(Mock) mock = mock_start(&(MockSettings){});

    write_model_run(mock, "language: ja");
    expect_magure(0, NULL, "run run.yaml --out run.db");
    expect_magure(0, NULL, "review run.db --exact-from 6");

    g_auto(Viewer) viewer = viewer_start();
    g_autofree char *all = get(&viewer, 200, "/part/decisions");
    g_autofree char *own = get(&viewer, 200, "/part/decisions?player=model&only=mistakes");
    g_autofree char *last = get(&viewer, 200, "/part/decisions?order=turn&reverse=yes");
    g_autofree char *total =
        run_file_query("run.db", "SELECT ' of ' || count(*) || '<' FROM grades");
    g_autofree char *mistakes = run_file_query(
        "run.db", "SELECT ' of ' || count(*) || '<' FROM grades WHERE player = 0 AND loss > 0");
    g_autofree char *worst =
        run_file_query("run.db", "SELECT printf('game=%d&#38;seat=%d#%d', game, seat, turn)"
                                 " FROM grades ORDER BY loss DESC, game, turn LIMIT 1");

    assert_contains(all, g_strchomp(total));
    g_assert_true(g_str_has_prefix(strstr(all, "game="), g_strchomp(worst)));
    assert_contains(own, g_strchomp(mistakes));
    assert_contains(own, "It looked best.");
    g_assert_cmpint(markup_count(own, "class='name'>bot<"), ==, 0);
    assert_contains(last, "<tbody><tr data-key='game=2&");
}

/* The dealt opening counts, so the first turn is not the first move. */
static void test_othello_numbers_moves(void)
{
    scratch_enter();
    play(2);

    g_auto(Viewer) viewer = viewer_start();
    g_autofree char *page = get(&viewer, 200, "/replay?game=1");

    g_assert_cmpint(markup_count(page, "<h3>Move 1 "), ==, 0);
    assert_contains(page, "<h3>Move 60 ");
}

static void answer_off_the_board(MockCall *call, G_GNUC_UNUSED void *context)
{
    call->content = "<think>Corners first.</think>{\"move\": \"z9\"}";
}

static void test_invalid_answers_say_why(void)
{
    g_autoptr(Mock) mock = mock_start(&(MockSettings){.script = answer_off_the_board});

    write_model_run(mock, "on_invalid: forfeit");
    expect_magure(0, NULL, "run run.yaml --out run.db --anyway");

    g_auto(Viewer) viewer = viewer_start();
    g_autofree char *address =
        g_strdup_printf("/part/calls?game=1&turn=%.0f",
                        run_file_number("run.db", "SELECT turn FROM decisions WHERE game = 1"));
    g_autofree char *calls = get(&viewer, 200, address);
    g_autofree char *page = get(&viewer, 200, "/replay?game=1");
    g_autofree char *list = get(&viewer, 200, "/part/list");

    g_assert_cmpint(markup_count(calls, "<pre class='thinking'>Corners first.<"), ==, 4);
    g_assert_cmpint(markup_count(calls, "<pre class='answer'>move: z9"), ==, 4);
    g_assert_cmpint(markup_count(calls, "Invalid answer: "), ==, 4);
    assert_contains(page, "model forfeits the game");
    g_assert_cmpint(markup_count(list, "model forfeited"), ==, 2);
}

static void test_credit_ends(void)
{
    g_autoptr(Mock) mock = mock_start(&(MockSettings){.credit_calls = 7});

    write_model_run(mock, "language: en");
    outcome_free(magure("run run.yaml --games 12 --out run.db"));

    g_auto(Viewer) viewer = viewer_start();
    g_autofree char *stop = get(&viewer, 200, "/part/stop");
    g_autofree char *latest = get(&viewer, 200, "/part/latest");
    g_autofree char *page = get(&viewer, 200, "/replay?game=1");

    assert_contains(stop, "Its last call to openai/m failed: ");
    assert_contains(stop, "credit");
    g_assert_cmpint(markup_count(latest, "In play") + markup_count(page, "Waiting"), ==, 0);
    g_assert_cmpint(markup_count(latest, "class='card stopped'"), ==,
                    (int)run_file_number("run.db", "SELECT count(*) FROM waiting_games"));

    mock_configure(mock, &(MockSettings){});
    expect_magure(0, NULL, "run run.yaml --games 12 --out run.db");

    g_autofree char *later = get(&viewer, 200, "/part/stop");
    g_assert_cmpint(markup_count(later, "stopped"), ==, 0);
}

static void test_refusals(void)
{
    scratch_enter();
    play(2);
    expect_magure(2, "No such file", "view absent.db");
    expect_magure(2, "not a magure run file", "view run.yaml");
    expect_magure(2, "--port takes a number", "view run.db --port 70000");
}

static void test_a_probe_shows_its_report(void)
{
    scratch_enter();
    expect_magure(0, NULL, "rate othello greedy --count 30 --out run.db");

    g_auto(Viewer) viewer = viewer_start();
    g_autofree char *front = get(&viewer, 200, "/");
    g_autofree char *report = get(&viewer, 200, "/part/standings");

    assert_contains(front, "/part/standings");
    assert_contains(report, "greedy is rated");
    g_free(get(&viewer, 404, "/replay?game=1"));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/view/guards", test_guards);
    g_test_add_func("/view/listens-on-loopback-only", test_listens_on_loopback_only);
    g_test_add_func("/view/names-stay-text", test_names_stay_text);
    g_test_add_func("/view/scores", test_scores);
    g_test_add_func("/view/list", test_list);
    g_test_add_func("/view/list-by-interest", test_list_by_interest);
    g_test_add_func("/view/cut-short", test_a_record_cut_short_has_no_score);
    g_test_add_func("/view/follows-the-file", test_follows_the_file);
    g_test_add_func("/view/covered-seat", test_covered_seat);
    g_test_add_func("/view/covered-in-play", test_a_game_in_play_hides_who_may_call);
    g_test_add_func("/view/colours", test_a_player_keeps_its_colour_in_every_seat);
    g_test_add_func("/view/reviewed", test_reviewed);
    g_test_add_func("/view/decisions", test_decisions);
    g_test_add_func("/view/othello-numbers-moves", test_othello_numbers_moves);
    g_test_add_func("/view/invalid-answers-say-why", test_invalid_answers_say_why);
    g_test_add_func("/view/credit-ends", test_credit_ends);
    g_test_add_func("/view/probe", test_a_probe_shows_its_report);
    g_test_add_func("/view/refusals", test_refusals);
    return g_test_run();
}
