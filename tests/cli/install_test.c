/* magure init and magure schema, and an installed magure. */
#include "games/registry.h"
#include "support/cli.h"
#include "support/files.h"
#include "support/markup.h"
#include "support/members.h"

static char *shell(const char *script)
{
    const char *const argv[] = {"bash", "-euo", "pipefail", "-c", script, "bash", BINARY_DIR, NULL};
    char *out = NULL;
    int status;

    g_assert_true(g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out,
                               NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    return out;
}

static void test_starters_play_and_their_comments_work(void)
{
    scratch_enter();
    for (const Game *const *game = registered_games; *game != NULL; game++) {
        expect_magure(0, "wrote experiment.yaml", "init %s", (*game)->name);
        expect_magure(2, "File exists", "init");

        g_autoptr(json_t) report = magure_json("run experiment.yaml --games 4 --format json");
        g_assert_cmpstr(json_string_value(json_object_get(report, "game")), ==, (*game)->name);

        g_free(shell("sed -E 's/^( *)# ([a-z]+: )/\\1\\2/' experiment.yaml >all.yaml\n"
                     "rm experiment.*"));
        expect_magure(0, NULL, "prompt all.yaml --player haiku");
    }
}

static void test_the_schema_follows_the_option_tables(void)
{
    scratch_enter();

    g_autoptr(json_t) schema = magure_json("schema");
    const json_t *player = member(schema, "definitions.othello.anyOf.1.properties");

    g_assert_cmpfloat(json_number_value(member(player, "depth.minimum")), ==, 1);
    g_assert_null(json_object_get(player, "slips"));
    g_assert_cmpstr(json_string_value(member(player, "method.enum.0")), ==, "basic");
    member(player, "price.properties.cached.description");
    assert_member_text(schema, "allOf.1.then.properties.primary.enum.0", "score_rate");
    g_assert_cmpstr(json_string_value(member(schema, "allOf.0.then.properties.red_fives.type")), ==,
                    "boolean");
}

static void test_an_installed_magure_works_from_its_own_files(void)
{
    scratch_enter();

    g_autofree char *out = shell(
        "cmake --install \"$1\" --prefix \"$PWD/usr\" >/dev/null\n"
        "PATH=$PWD/usr/bin:$PATH\n"
        "magure run usr/share/doc/magure/examples/mahjong-bots.yaml --games 4 -o a.db 2>/dev/null\n"
        "cat usr/share/man/man1/magure.1\n"
        "test -s usr/share/magure/experiment.schema.json\n"
        "source usr/share/bash-completion/completions/magure\n"
        "tab() { COMP_WORDS=(magure \"$@\") COMP_CWORD=$#; _magure; echo \"<${COMPREPLY[*]}>\"; }\n"
        "tab rep; tab run --pa; tab run oth; tab run --stop =; tab report --format = ''\n"
        "tab run --red-fives f\n");

    assert_contains(out, "Verdicts");
    assert_contains(out, ".SS \"magure merge RUN.db...");
    assert_contains(out, "\\fB\\-\\-shard=I/N\\fR\nplay only share");
    assert_contains(out, "<report>\n<--pause-after --patience --pairing>\n<othello>\n"
                         "<at-end decided best>\n<text markdown csv json html>\n<false>");
    assert_contains(out, "othello: score_rate");
    g_assert_cmpint(markup_count(out, "one red five"), ==, 1);
}

static void test_a_build_says_what_to_install(void)
{
    scratch_enter();

    g_autofree char *out =
        shell("! CC='cc -U__clang__ -U__GNUC__ -D__GNUC__=15' cmake -S '" SOURCE_DIR "' -B a 2>&1\n"
              "! PKG_CONFIG_LIBDIR=/absent cmake -GNinja -S '" SOURCE_DIR "' -B b 2>&1\n");

    assert_contains(out, "magure needs GCC 16 or Clang 22");
    assert_contains(out, "--no-install-recommends pkgconf libglib2.0-dev libcurl4-openssl-dev");
    assert_contains(out, "brew install pkgconf glib libmicrohttpd jansson libyaml r\n");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/init/starters", test_starters_play_and_their_comments_work);
    g_test_add_func("/schema/follows-the-tables", test_the_schema_follows_the_option_tables);
    g_test_add_func("/install/works", test_an_installed_magure_works_from_its_own_files);
    g_test_add_func("/install/says-what-is-missing", test_a_build_says_what_to_install);
    return g_test_run();
}
