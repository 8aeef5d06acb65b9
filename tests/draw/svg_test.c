#include "draw/svg.h"

#include "support/files.h"
#include "support/markup.h"

typedef struct {
    const char *name;
    const char *text;
    double room;
    const char *read;
} Text;

static const Text texts[] = {
    {"markup", "</text><script>alert('&\"')</script>", 0, "</text><script>alert('&\"')</script>\n"},
    {"entity", "&lt;&#60;]]>", 0, "&lt;&#60;]]>\n"},
    {"control", "a\033[2J\001", 0, "a\\u001b[2J\\u0001\n"},
    {"not-in-xml", "a\xef\xbf\xbf\xef\xbf\xbez", 0, "a\\uffff\\ufffez\n"},
    {"not-utf8", "a\xffz", 0, "a\xef\xbf\xbdz\n"},
    {"two-lines", "a\nb", 0, "a b\n"},
    {"set-smaller", "東南西北白", 40, "東南西北白\n"},
    {"cut-short", "東南西北白發中", 28, "東南…中\n"},
};

static void test_text(gconstpointer data)
{
    const Text *row = data;
    g_autoptr(GString) svg = g_string_new(NULL);

    svg_open(svg, 100, 100, NULL);
    svg_text(svg, 0, 0, (TextStyle){10, .room = row->room}, row->text);
    svg_close(svg);

    g_autofree char *read = markup_read_text(svg->str);
    g_assert_cmpstr(read, ==, row->read);
}

static void test_numbers(void)
{
    g_autoptr(GString) svg = g_string_new(NULL);

    svg_line(svg, 100, -0.05, 12.5, -1234.567, "");
    svg_line(svg, 0.004, -0.004, 9.999, 0.3, "");
    g_assert_cmpstr(svg->str, ==,
                    "<line x1='100' y1='-0.05' x2='12.5' y2='-1234.57' />\n"
                    "<line x1='0' y1='0' x2='10' y2='0.3' />\n");
}

static void test_values_are_not_formats(void)
{
    g_autoptr(GString) html = g_string_new(NULL);

    markup_append(html, "<a title='%s'>%s</a>", "%s' onclick='", "<b>");
    g_assert_cmpstr(html->str, ==, "<a title='%s&#39; onclick=&#39;'>&#60;b&#62;</a>");
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    add_test_rows("/svg/text", texts, test_text);
    g_test_add_func("/svg/numbers", test_numbers);
    g_test_add_func("/svg/values-are-not-formats", test_values_are_not_formats);
    return g_test_run();
}
