#include "providers/prices/listing.h"

#include "base/assets.h"
#include "base/names.h"

const char *const effort_names[] = {"default", "none",  "minimal", "low", "medium",
                                    "high",    "xhigh", "max",     NULL};

static json_t *vendor_models(const char *vendor)
{
    g_autoptr(json_t) list = json_loads(asset_get("providers/prices/prices.json", NULL), 0, NULL);

    return json_incref(json_object_get(list, vendor));
}

static Effort effort_named(const json_t *name)
{
    return name != NULL ? name_find("effort", json_string_value(name), effort_names, NULL)
                        : EFFORT_DEFAULT;
}

bool listing_find(const char *vendor, const char *model, Price *price, ModelFacts *facts)
{
    g_autoptr(json_t) models = vendor_models(vendor);
    g_auto(GStrv) parts = g_regex_split_simple("-20\\d\\d-?\\d\\d-?\\d\\d$", model, 0, 0);
    const json_t *entry = json_object_get(models, parts[0]);
    Price listed;
    size_t index;
    const json_t *name;

    if (entry == NULL || !price_read(json_object_get(entry, "price"), &listed, NULL)) {
        return false;
    }
    *facts = (ModelFacts){
        .default_effort = effort_named(json_object_get(entry, "effort")),
        .most_output = (int)json_integer_value(json_object_get(entry, "most_output")),
        .thinks_on_request = json_is_true(json_object_get(entry, "thinks_on_request")),
        .charges_for_cache = listed.cache_write > listed.input,
    };
    json_array_foreach (json_object_get(entry, "refuses"), index, name) {
        facts->refused_efforts |= 1U << effort_named(name);
    }
    if (price != NULL) {
        *price = listed;
    }
    return true;
}

char *listing_names(const char *vendor)
{
    g_autoptr(json_t) models = vendor_models(vendor);
    GString *names = g_string_new(NULL);
    const char *name;
    json_t *entry;

    json_object_foreach (models, name, entry) {
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", name);
    }
    return g_string_free(names, FALSE);
}
