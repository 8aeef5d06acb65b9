#include "players/prompt_texts.h"

#include <string.h>

#include "base/error.h"
#include "base/names.h"
#include "base/template.h"

static const char *const method_names[] = {
    "basic", "strategy-v1", "strategy", "vote", "atomic", "computed", NULL,
};

static const Method methods[] = {
    {0},
    {.principles = "principles-v1.txt"},
    {.principles = "principles.txt", .shows_phase = true},
    {.shows_phase = true, .votes = true},
    {.principles = "principles.txt", .shows_phase = true, .facts = FACTS_ASKED},
    {.principles = "principles.txt", .shows_phase = true, .facts = FACTS_COMPUTED},
};

#define SETTING(name, type) #name, type, offsetof(PromptTextsSettings, name)

const Option prompt_texts_options[] = {
    {SETTING(method, OPTION_CHOICE), "how the model is asked", .choices = method_names},
    {SETTING(language, OPTION_CHOICE), "of the built-in wording", .choices = language_codes},
    {SETTING(system, OPTION_TEXT), .help = "replaces the system text"},
    {SETTING(question, OPTION_TEXT), .help = "replaces the question that asks for the move"},
    {SETTING(principles, OPTION_TEXT), .help = "replaces or adds the principles of good play"},
    {SETTING(template, OPTION_TEXT), .help = "replaces the message that asks for the move"},
    {SETTING(template_omits, OPTION_TEXTS), .help = "placeholders left out on purpose"},
    {SETTING(facts, OPTION_TEXTS), .help = "the built-in facts to show"},
    {SETTING(facts_command, OPTION_TEXTS), .help = "a program, with arguments, that adds facts"},
    {0},
};

/* The placeholders of every game. Only a template may hold those from TEMPLATE_ONLY on. */
static const char *const common_names[] = {
    "position", "summary", "phase", "legal_moves", "question", "options", "principles", "facts",
};
enum { TEMPLATE_ONLY = 4, MOST_PLACEHOLDERS = 64 };

static bool holds(const char *text, const char *name)
{
    g_autofree char *placeholder = g_strconcat("{", name, "}", NULL);

    return text != NULL && strstr(text, placeholder) != NULL;
}

static GPtrArray *list_placeholders(const Wording *wording, bool template)
{
    GPtrArray *names = g_ptr_array_new();

    for (const Field *field = wording->fields; field->name != NULL; field++) {
        g_ptr_array_add(names, (char *)field->name);
    }
    for (size_t i = 0; i < (template ? G_N_ELEMENTS(common_names) : TEMPLATE_ONLY); i++) {
        g_ptr_array_add(names, (char *)common_names[i]);
    }
    g_ptr_array_add(names, NULL);
    return names;
}

/* Also catches what would otherwise be sent as it stands, such as {Board} or {{ board }}. */
static bool check_placeholders(const PromptTexts *prompt, const Spec *spec, const char *key,
                               const char *text, GError **error)
{
    if (text == NULL) {
        return true;
    }
    g_autoptr(GPtrArray) list = list_placeholders(prompt->wording, g_str_equal(key, "template"));
    const char *const *names = (const char *const *)list->pdata;
    g_autoptr(GRegex) braces = g_regex_new("\\{\\{?\\s?([A-Za-z][\\w-]*)\\s?\\}", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int count = 0;

    spec_find(spec, key);
    if (strlen(text) > LONGEST_WORDING) {
        return fail_input(error, "%s is longer than the limit of %d bytes", key, LONGEST_WORDING);
    }
    for (g_regex_match(braces, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *written = g_match_info_fetch(match, 0);
        g_autofree char *name = g_match_info_fetch(match, 1);
        int index = name_find("placeholder", name, names, error);

        if (++count > MOST_PLACEHOLDERS && index >= 0) {
            return fail_input(error, "%s has more than %d placeholders", key, MOST_PLACEHOLDERS);
        }
        if (index < 0) {
            g_prefix_error(error, "%s: ", key);
            return false;
        }
        if (strlen(written) != strlen(name) + 2 || !g_str_equal(name, names[index])) {
            return fail_input(error, "%s: write the placeholder \"%s\" as {%s}", key, name,
                              names[index]);
        }
    }
    return true;
}

static bool check_not_blank(const Spec *spec, const char *key, const char *text, GError **error)
{
    spec_find(spec, key);
    return text == NULL || text[strspn(text, " \t\n")] != '\0' ||
           fail_input(error, "%s is empty", key);
}

static bool check_shown(const PromptTexts *prompt, const char *name, GError **error)
{
    const PromptTextsSettings *settings = &prompt->settings;

    for (int i = 0; i < settings->template_omits.count; i++) {
        if (name_equal(settings->template_omits.items[i], name)) {
            return true;
        }
    }
    if (holds(settings->template, name) ||
        (holds(settings->template, "position") && holds(prompt->position, name))) {
        return true;
    }
    return fail_input(error,
                      "template leaves out {%s}, so the model would not see it; add it, or write "
                      "template_omits: [%s] if that is meant",
                      name, name);
}

static bool check_template(const PromptTexts *prompt, Reveal reveal, const Spec *spec,
                           GError **error)
{
    const PromptTextsSettings *settings = &prompt->settings;
    const Wording *wording = prompt->wording;
    bool needs_position = prompt->method->facts == FACTS_NONE;
    bool lists_moves = holds(settings->template, "legal_moves") && !prompt->method->votes;
    g_autoptr(GPtrArray) names = list_placeholders(wording, true);

    spec_find(spec, "template_omits");
    for (const char *const *name = settings->template_omits.items; *name != NULL; name++) {
        if (name_find("placeholder", *name, (const char *const *)names->pdata, error) < 0) {
            return false;
        }
    }
    if (settings->template == NULL) {
        return settings->template_omits.count == 0 ||
               fail_input(error, "template_omits needs a template");
    }
    spec_find(spec, "template");
    return (!needs_position || check_shown(prompt, wording->essential_field, error)) &&
           (lists_moves || check_shown(prompt, "options", error)) &&
           (!prompt->shows_facts || check_shown(prompt, "facts", error)) &&
           (settings->question == NULL || prompt->method->votes ||
            check_shown(prompt, "question", error)) &&
           (!needs_position || reveal == REVEAL_NONE || wording->reveal_field == NULL ||
            check_shown(prompt, wording->reveal_field, error));
}

static void add_fact(PromptTexts *prompt, int fact)
{
    const char *name = wording_facts(prompt->wording)[fact];
    g_autofree char *question =
        template_fill(phrases_text(&prompt->phrases, "fact", name), "move",
                      phrases_text(&prompt->common, "word", "any_move"), NULL);
    const char *label = phrases_text(&prompt->phrases, "label", name);
    g_autofree char *line = g_strconcat(label, ": ", question, NULL);

    if (memchr(prompt->facts, fact, prompt->fact_count) == NULL) {
        prompt->fact_labels[prompt->fact_count] = label;
        prompt->fact_legend[prompt->fact_count] = g_intern_string(line);
        prompt->facts[prompt->fact_count++] = fact;
    }
}

static bool choose_facts(PromptTexts *prompt, const Spec *spec, GError **error)
{
    const PromptTextsSettings *settings = &prompt->settings;
    bool wanted = prompt->method->facts != FACTS_NONE || holds(settings->template, "facts");

    spec_find(spec, "facts");
    for (int i = 0; wanted && !settings->facts.set && wording_facts(prompt->wording)[i] != NULL;
         i++) {
        add_fact(prompt, i);
    }
    for (int i = 0; i < settings->facts.count; i++) {
        int fact =
            name_find("fact", settings->facts.items[i], wording_facts(prompt->wording), error);

        if (fact < 0) {
            return false;
        }
        add_fact(prompt, fact);
    }
    prompt->shows_facts = prompt->fact_count > 0 || settings->facts_command.set;
    return prompt->shows_facts || !wanted ||
           fail_input(error, "facts is empty and there is no facts_command, so there are no facts "
                             "to choose by");
}

static const char *join(const char *first, const char *separator, const char *second)
{
    g_autofree char *joined = g_strconcat(first, *first != '\0' ? separator : "", second, NULL);

    return g_intern_string(joined);
}

/* Principles stand in the system text, where services cache them, unless a template places them. */
static void compose(PromptTexts *prompt)
{
    const PromptTextsSettings *settings = &prompt->settings;
    const Wording *wording = prompt->wording;
    const Method *method = prompt->method;
    const char *file = method->principles != NULL ? method->principles : "principles.txt";
    bool placed = holds(settings->template, "principles");

    prompt->principles = settings->principles != NULL
                             ? settings->principles
                             : wording_text(wording, settings->language, file);
    if (prompt->principles == NULL) {
        prompt->principles = "";
    }
    prompt->check_system = settings->system != NULL
                               ? settings->system
                               : wording_text(wording, settings->language, "system.txt");
    prompt->system = prompt->check_system;
    prompt->shows_principles =
        *prompt->principles != '\0' &&
        (method->principles != NULL || settings->principles != NULL || placed);
    if (prompt->shows_principles && !placed) {
        prompt->system =
            join(prompt->system, "\n\n", phrases_text(&prompt->common, "heading", "principles"));
        prompt->system = join(prompt->system, "\n", prompt->principles);
    }
    prompt->layout = method->facts == FACTS_NONE ? prompt->position : prompt->summary;
    if (method->shows_phase && wording->phase != NULL) {
        prompt->layout =
            join(prompt->layout, "\n", phrases_text(&prompt->common, "layout", "phase"));
    }
    if (prompt->shows_facts) {
        prompt->layout = join(prompt->layout, "\n\n", "{facts}");
    }
    if (settings->template != NULL) {
        prompt->layout = settings->template;
    }
}

/* Only English texts for the basic method are asked of every game. */
static bool check_game_has_texts(const PromptTexts *prompt, const Game *game, const Spec *spec,
                                 GError **error)
{
    const PromptTextsSettings *settings = &prompt->settings;
    const Method *method = prompt->method;

    if (prompt->position == NULL) {
        spec_find(spec, "language");
        return fail_input(error, "%s has no prompts in the language \"%s\"", game->name,
                          language_codes[settings->language]);
    }
    spec_find(spec, "method");
    if (method->votes && prompt->wording->viewpoints == NULL) {
        return fail_input(error, "%s has no viewpoints for the method vote", game->name);
    }
    return method->principles == NULL || settings->principles != NULL ||
           wording_text(prompt->wording, settings->language, method->principles) != NULL ||
           fail_input(error,
                      "%s has no built-in principles for the method %s; write your own with "
                      "principles: TEXT",
                      game->name, method_names[settings->method]);
}

bool prompt_texts_init(PromptTexts *prompt, const Player *player, const Spec *spec, GError **error)
{
    const PromptTextsSettings *settings = &prompt->settings;
    const Wording *wording = player->game->wording;

    prompt->wording = wording;
    prompt->method = &methods[settings->method];
    prompt->phrases = wording_phrases(wording, settings->language);
    prompt->common = (Phrases){messages_get("players/prompts.ini"), settings->language};
    prompt->position = wording_text(wording, settings->language, "position.txt");
    prompt->summary = wording_text(wording, settings->language, "summary.txt");
    if (prompt->summary == NULL) {
        prompt->summary = prompt->position;
    }
    if (!check_game_has_texts(prompt, player->game, spec, error) ||
        !check_not_blank(spec, "question", settings->question, error) ||
        !check_not_blank(spec, "template", settings->template, error) ||
        !check_placeholders(prompt, spec, "system", settings->system, error) ||
        !check_placeholders(prompt, spec, "question", settings->question, error) ||
        !check_placeholders(prompt, spec, "principles", settings->principles, error) ||
        !check_placeholders(prompt, spec, "template", settings->template, error) ||
        !choose_facts(prompt, spec, error) ||
        !check_template(prompt, player->reveal, spec, error)) {
        return false;
    }
    compose(prompt);
    return true;
}
