#include "games/mahjong/formats/json_shapes.h"

#include "base/random.h"

static const char *const objects[] = {
    "{\"type\":\"start_kyoku\",\"oya\":0,\"scores\":[25000,-100],\"tehais\":[[\"1m\",\"E\"],[]]}",
    "{ \"a\" : {\"b\":[true,null,{\"c\":\"}\"}]},\n \"\": \"\", \"d\" : 999999999 }",
    "{\"a\":null,\"b\":1,\"aa\":2}",
};

/* Returns whether the text was read by its shape. */
static bool assert_agrees_with_library(JsonShapes *shapes, const GString *text)
{
    g_autofree char *bytes = g_memdup2(text->str, text->len); /* with no NUL to stop at */
    size_t length = 0;
    const json_t *object = json_shapes_read(shapes, bytes, text->len, &length);
    json_error_t end;
    g_autoptr(json_t) parsed = json_loadb(text->str, text->len, JSON_DISABLE_EOF_CHECK, &end);

    if (object != NULL) {
        g_assert_nonnull(parsed);

        g_autofree char *expected = json_to_line(parsed);
        g_autofree char *actual = json_to_line(object);
        g_assert_cmpstr(actual, ==, expected);
        g_assert_cmpuint(length, ==, end.position);
    }
    return object != NULL;
}

static void test_plain_objects(void)
{
    JsonShapes *shapes = json_shapes_new();

    for (size_t i = 0; i < G_N_ELEMENTS(objects); i++) {
        g_autoptr(GString) text = g_string_new(objects[i]);

        g_assert_true(assert_agrees_with_library(shapes, text));
        g_assert_true(assert_agrees_with_library(shapes, g_string_append(text, ",\n{")));
    }
    json_shapes_free(shapes);
}

static void test_edited_objects(void)
{
    enum { EDITED = 30000 };
    static const char marks[] = "\"\"\\{}[]:,--+.e0019a \t\n\x7f\xc3";
    JsonShapes *shapes = json_shapes_new();
    Rng rng = rng_new(1);
    int read = 0;

    for (int i = 0; i < EDITED; i++) {
        g_autoptr(GString) text = g_string_new(objects[i % G_N_ELEMENTS(objects)]);

        for (int edits = 1 + (int)rng_below(&rng, 3); edits > 0; edits--) {
            gssize place = rng_below(&rng, text->len);

            if (rng_below(&rng, 2) == 0) {
                g_string_erase(text, place, 1);
            } else {
                g_string_insert_c(text, place, marks[rng_below(&rng, sizeof marks)]);
            }
        }
        read += assert_agrees_with_library(shapes, text);
    }
    g_assert_cmpint(read, >, EDITED / 20);
    g_assert_cmpint(read, <, EDITED / 2);
    json_shapes_free(shapes);
}

static void test_long_objects(void)
{
    JsonShapes *shapes = json_shapes_new();
    g_autoptr(GString) text = g_string_new("{\"a\":[0]}");

    while (assert_agrees_with_library(shapes, text)) {
        g_string_insert(text, strlen("{\"a\":["), "1,");
        g_assert_cmpuint(text->len, <, 2000);
    }
    g_assert_cmpuint(text->len, >, 1000);
    json_shapes_free(shapes);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/json-shapes/plain", test_plain_objects);
    g_test_add_func("/json-shapes/edited", test_edited_objects);
    g_test_add_func("/json-shapes/long", test_long_objects);
    return g_test_run();
}
