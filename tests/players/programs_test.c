/* A player's program: an edit to it is noticed, and its secrets and folders stay with the user. */
#include <glib/gstdio.h>
#include <string.h>

#include "base/redact.h"
#include "players/match.h"

#define SECRET "sk-live-0123456789"

/* Plays the first option. */
#define BOT                                                                                        \
    "while read -r line; do\n"                                                                     \
    "  echo \"$line\" | sed 's/.*\"options\":\\[\\(\"..\"\\).*/{\"move\":\\1}/'\n"                 \
    "done\n"

static void write_engine(const char *name, const char *command, const char *keys)
{
    g_autofree char *player =
        g_strdup_printf("  m: {command: [%s], protocol: jsonl%s}", command, keys);

    match_write(name, "othello", NULL, player);
}

typedef struct {
    const char *name, *command, *file;
    bool counts;
} Edit;

static const Edit edits[] = {
    {"script", "sh, bot.sh", "bot.sh", true},
    {"program", "./bot.sh", "bot.sh", true},
    {"line-for-a-shell", "sh, -c, exec sh bot.sh", "bot.sh", true},
    {"script-that-it-names", "sh, wrapper.sh", "bot.sh", true},
    {"weights", "sh, bot.sh, --net=weights.bin", "weights.bin", true},
    {"import", "sh, bot.sh, main.py", "search.py", true},
    {"import-in-a-package", "sh, bot.sh, main.py", "lib/values.py", true},
    {"module", "sh, bot.sh, -m, lib.tables", "lib/values.py", true},
    {"unused-module", "sh, bot.sh, main.py", "plots.py", false},
    {"log", "sh, bot.sh, --log-file, notes.txt", "notes.txt", false},
};

static void append_comment(const char *path)
{
    FILE *file = fopen(path, "a");

    g_assert_nonnull(file);
    fputs("# edited\n", file);
    fclose(file);
}

static void test_edit(gconstpointer data)
{
    static const char *const files[][2] = {
        {"bot.sh", "#!/bin/sh\n" BOT},
        {"wrapper.sh", "exec sh \"$PWD/bot.sh\"\n"},
        {"main.py", "import os, search as s\n"},
        {"search.py", "import main\ndef f():\n    from lib import (\n        tables,\n    )\n"},
        {"lib/tables.py", "from .values import EDGE\n"},
        {"lib/values.py", ""},
        {"plots.py", ""},
        {"weights.bin", ""},
        {"notes.txt", ""},
    };
    const Edit *edit = data;

    scratch_enter();
    g_mkdir("lib", 0700);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        scratch_write(files[i][0], files[i][1]);
    }
    g_chmod("bot.sh", 0700);
    write_engine("run", edit->command, "");
    expect_magure(0, NULL, "run run.yaml");
    append_comment(edit->file);

    g_autofree char *message = g_strdup_printf("players.m.sources: %s changed", edit->file);
    expect_magure(edit->counts ? 2 : 0, edit->counts ? message : NULL, "run run.yaml");
}

static void test_one_edit_is_accepted_at_a_time(void)
{
    scratch_enter();
    scratch_write("bot.sh", BOT);
    write_engine("run", "sh, bot.sh", "");
    expect_magure(0, NULL, "run run.yaml");
    append_comment("bot.sh");

    g_autoptr(Outcome) refusal = magure("run run.yaml");
    assert_contains(refusal->err, "accept_edit: ");

    const char *advice = strstr(refusal->err, "accept_edit: ");
    g_autofree char *keys = g_strdup_printf(", %.*s", (int)strcspn(advice, "\""), advice);
    write_engine("run", "sh, bot.sh", keys);
    expect_magure(0, NULL, "run run.yaml");
    append_comment("bot.sh");
    expect_magure(2, "bot.sh changed", "run run.yaml");
}

static void test_an_edited_facts_command_is_refused(void)
{
    g_autoptr(Mock) mock = match_mock(&(MockSettings){0});

    scratch_write("facts.sh", "echo {}\n");
    match_play("run", "othello", mock, "  m: {URL, model: openai/m, facts_command: sh facts.sh}");
    append_comment("facts.sh");
    expect_magure(2, "facts.sh changed", "run run.yaml");
}

typedef struct {
    const char *name, *before, *word, *shown;
} Word;

static const Word words[] = {
    {"after-a-flag", "--api-key", "open sesame", "***"},
    {"camel-case-flag", "-apiKey", "0123456789", "***"},
    {"joined", "", "--hf_token=0123456789", "--hf_token=***"},
    {"variable", "env", "MY_SECRET=0123456789", "MY_SECRET=***"},
    {"header", "-H", "Authorization: Bearer 0123456789", "Authorization: Bearer ***"},
    {"json", "", "{\"password\": \"hunter2\"}", "{\"password\": \"***\"}"},
    {"url", "", "https://me:pw@host/a/b?key=0123456789&n=1", "https://***@host/a/b?key=***&n=1"},
    {"by-its-look", "-k", SECRET, "***"},
    {"line-for-a-shell", "-c", "/opt/x --token 0123456789 /a/b", ".../x --token *** .../b"},
    {"set-up-line", "", "set api_key 0123456789", "set api_key ***"},
    {"path", "", "/home/me/my bots/bot.py", ".../bot.py"},
    {"joined-path", "", "--net=/home/me/my nets/a.pt", "--net=.../a.pt"},
    {"relative-path", "", "nets/a.pt", "nets/a.pt"},
    {"setting", "--max-tokens", "1000000", "1000000"},
    {"short-setting", "--eos-token", "2", "2"},
    {"other-word", "--monkey", "business", "business"},
    {"next-flag", "--no-auth", "--depth=12", "--depth=12"},
};

static void test_word(gconstpointer data)
{
    const Word *row = data;
    g_autofree char *shown = redact_word((const char *[]){row->before, row->word, NULL}, 1);
    g_autofree char *again = redact_word((const char *[]){row->before, shown, NULL}, 1);

    g_assert_cmpstr(shown, ==, row->shown);
    g_assert_cmpstr(again, ==, shown);
}

static void assert_private(const char *text, size_t size)
{
    g_assert_null(memmem(text, size, "sesame", strlen("sesame")));
    g_assert_null(memmem(text, size, "my study", strlen("my study")));
    g_assert_null(memmem(text, size, SECRET, strlen(SECRET)));
}

static void write_secretive(const char *folder, const char *key)
{
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_build_filename(folder, "run", NULL);
    g_autofree char *command =
        g_strdup_printf("sh, '%s/bot.sh', --api-key, %s, " SECRET, path, key);

    write_engine(name, command, "");
}

static void test_secrets_and_folders_stay_private(void)
{
    static const char *const commands[] = {
        "report run.db",
        "report run.db --format json",
        "report run.db --format html",
        "export run.db --format decisions",
        "prompt run.db",
    };

    scratch_enter();
    g_mkdir("my study", 0700);
    /* It works only with its key and in its folder, and fails once with all that it knows. */
    scratch_write(
        "my study/bot.sh",
        "case $2 in *sesame) test -e bot.sh || exit;; *) exit;; esac\n"
        "mkdir failed 2>&- && { echo \"$0 $*\"; echo \"in $PWD: $2\" >&2; exit 1; }\n" BOT);
    write_secretive("my study", "open-sesame");
    expect_magure(3, "paused", "run 'my study/run.yaml' --games 12 --pause-after 2 --out run.db");
    expect_magure(3, "paused", "run 'my study/run.yaml' --games 12 --pause-after 2 --out run.db");
    run_file_assert("run.db", "SELECT count(*) FROM call_log WHERE problem LIKE '%bot.sh%'", "1");

    g_assert_cmpint(g_rename("my study", "my study 2"), ==, 0);
    write_secretive("my study 2", "new-sesame");
    expect_magure(0, NULL, "run 'my study 2/run.yaml' --games 12 --out run.db");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Outcome) outcome = magure("%s", commands[i]);

        assert_status(outcome, 0);
        assert_private(outcome->out, strlen(outcome->out));
    }
    g_autofree char *bytes = NULL;
    size_t size;

    g_assert_true(g_file_get_contents("run.db", &bytes, &size, NULL));
    assert_private(bytes, size);
    run_file_assert("run.db", "SELECT count(*) FROM revisions", "1");
}

static void test_a_fingerprint_covers_a_fixed_amount(void)
{
    scratch_enter();
    match_play("run", "othello", NULL, "  m: {bot: search, depth: 5}");
    run_file_assert("run.db", "SELECT DISTINCT length(fingerprint) FROM players", "64");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/programs/edit", edits, test_edit);
    g_test_add_func("/programs/one-edit-at-a-time", test_one_edit_is_accepted_at_a_time);
    g_test_add_func("/programs/edited-facts-command", test_an_edited_facts_command_is_refused);
    add_test_rows("/programs/word", words, test_word);
    g_test_add_func("/programs/stay-private", test_secrets_and_folders_stay_private);
    g_test_add_func("/programs/fingerprint", test_a_fingerprint_covers_a_fixed_amount);
    return g_test_run();
}
