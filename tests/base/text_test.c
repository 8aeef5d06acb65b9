/* The quick ways of writing text agree with the libraries. */
#include "base/json_text.h"
#include "base/memo.h"
#include "base/terminal.h"

/* Long plain stretches, so that an odd byte falls at every place of a block. */
static char *random_text(int seed)
{
    static const char *const wide[] = {"東", "\u202e", "\U0001f004", "\xe6\x9d"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *text = g_string_new(NULL);

    for (int i = seed % 4; i > 0; i--) {
        for (int j = g_rand_int_range(random, 0, seed % 50 ? 100 : 9000); j > 0; j--) {
            g_string_append_c(text, (char)g_rand_int_range(random, ' ', '~' + 1));
        }
        if (g_rand_boolean(random)) {
            g_string_append(text, wide[g_rand_int_range(random, 0, G_N_ELEMENTS(wide))]);
        } else {
            g_string_append_c(text, (char)g_rand_int_range(random, 1, 160));
        }
    }
    return g_string_free(text, FALSE);
}

static void test_put_numbers(void)
{
    g_autoptr(GString) out = g_string_new(NULL);

    put_number(out, "", INT64_MIN);
    put_number(out, " ", INT64_MAX);
    put_numbers(out, " ", NULL, 0);
    put_numbers(out, " ", (int32_t[]){0, 9, 10, -100, INT32_MIN}, 5);
    g_assert_cmpstr(out->str, ==,
                    "-9223372036854775808 9223372036854775807 [] [0,9,10,-100,-2147483648]");
}

static void test_put_text(void)
{
    for (int seed = 0; seed < 2000; seed++) {
        g_autofree char *text = random_text(seed);
        g_autoptr(json_t) value = json_from_text(text);
        g_autofree char *expected = json_to_line(value);
        g_autoptr(GString) out = g_string_new(NULL);

        put_text(out, text);
        g_assert_cmpstr(out->str, ==, expected);
    }
}

static void test_terminal_safe(void)
{
    for (int seed = 0; seed < 2000; seed++) {
        g_autofree char *text = random_text(seed);
        g_autofree char *safe = terminal_safe(text);

        g_assert_true(g_utf8_validate(safe, -1, NULL));
        g_assert_cmpuint(strlen(safe), >=, strlen(text));
        for (const char *at = safe; *at != '\0'; at = g_utf8_next_char(at)) {
            g_assert_false(terminal_is_control(g_utf8_get_char(at)));
        }
    }
}

static void test_memo(void)
{
    static const char text[] = "every start of this is a text";
    Memo *memo = memo_new(sizeof(int), 20);

    for (int length = 0; length < 20; length++) {
        g_assert_null(memo_find(memo, text, length));
        memo_add(memo, text, length, &length);
    }
    for (int length = 0; length < 20; length++) {
        g_assert_cmpint(*(const int *)memo_find(memo, text, length), ==, length);
    }
    memo_add(memo, text, 20, &(int){20});
    g_assert_null(memo_find(memo, text, 19));
    g_assert_cmpint(*(const int *)memo_find(memo, text, 20), ==, 20);
    memo_free(memo);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/put-numbers", test_put_numbers);
    g_test_add_func("/text/put-text", test_put_text);
    g_test_add_func("/text/terminal-safe", test_terminal_safe);
    g_test_add_func("/text/memo", test_memo);
    return g_test_run();
}
