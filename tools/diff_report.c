/* The reports of `soft9 diff`: a page that holds its own images and needs no script, and JUnit XML. */
#include "tools/diff.h"
#include "tools/markup.h"

static const char page_head[] =
    "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width,initial-scale=1'>\n<title>soft9 diff</title>\n<style>\n"
    ":root{color-scheme:light dark;--line:#8884;--bad:#d33;--good:#2a8a4a}\n"
    "body{font:15px/1.5 system-ui,sans-serif;max-width:1500px;margin:2rem auto;padding:0 1.5rem}\n"
    "h1{font-size:1.5rem;margin:0}h2{font-size:1.05rem;margin:0;overflow-wrap:anywhere}p{margin:.2rem 0 0}\n"
    "section,details{border:1px solid var(--line);border-radius:8px;padding:1rem;margin-top:1rem}\n"
    "h2 span{font-size:.8rem;color:#fff;background:var(--bad);border-radius:1em;padding:.15em .7em;margin-left:.7em}\n"
    "h2 span.good{background:var(--good)}h1.bad{color:var(--bad)}h1.good{color:var(--good)}\n"
    ".views{display:grid;grid-template-columns:repeat(3,1fr);gap:.75rem;margin-top:.75rem}figure{margin:0}\n"
    "figcaption{font-size:.85rem;opacity:.7}\n"
    "img{width:100%;display:block;cursor:zoom-in;outline:1px solid var(--line);"
    "background:repeating-conic-gradient(#ccc 0 25%,#fff 0 50%) 0/16px 16px}\n"
    ".close img{image-rendering:pixelated;width:auto;height:220px;max-width:100%;object-fit:contain}\n"
    ".views img:focus{position:fixed;inset:0;z-index:1;width:100%;height:100%;object-fit:contain;background:#222;"
    "image-rendering:pixelated;pointer-events:none}\n"
    "</style>\n";

const char *diff_outcome_name(Outcome outcome)
{
    static const char *const names[OUTCOME_COUNT] = {"same", "updated", "different", "new", "missing", "unreadable"};
    return names[outcome];
}

static size_t count_of(const Comparisons *pairs, Outcome first, Outcome last)
{
    size_t count = 0;
    for (size_t i = 0; i < pairs->count; i++)
        count += pairs->items[i].outcome >= first && pairs->items[i].outcome <= last;
    return count;
}

const char *diff_summary(const Comparisons *pairs)
{
    const char *summary = "";
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        size_t count = count_of(pairs, outcome, outcome);
        if (count)
            summary = cli_format("%s%s%zu %s", summary, *summary ? ", " : "", count, diff_outcome_name(outcome));
    }
    return summary;
}

/* Appends markup, then text, then markup. */
static void enclose(Text *page, const char *before, const char *text, const char *after)
{
    text_printf(page, "%s", before);
    markup_append_escaped(page, text);
    text_printf(page, "%s", after);
}

static void append_views(Text *page, ID3DXBuffer *const files[VIEW_COUNT], bool close_up)
{
    static const char *const captions[VIEW_COUNT] = {"Golden", "Actual", "Difference"};
    if (!files[VIEW_GOLDEN] && !files[VIEW_ACTUAL])
        return;
    text_printf(page, "<div class='views%s'>", close_up ? " close" : "");
    for (int i = 0; i < VIEW_COUNT; i++) {
        text_printf(page, "<figure>");
        if (files[i]) {
            text_printf(page, "<figcaption>%s%s</figcaption><img tabindex=0 alt='%s' src='", captions[i],
                        close_up ? ", close up" : "", captions[i]);
            markup_append_png(page, ID3DXBuffer_GetBufferPointer(files[i]), ID3DXBuffer_GetBufferSize(files[i]));
            text_printf(page, "'>");
        }
        text_printf(page, "</figure>");
    }
    text_printf(page, "</div>\n");
}

void diff_write_html(const char *path, const Comparisons *pairs)
{
    Text page = {};
    size_t same = count_of(pairs, OUTCOME_SAME, OUTCOME_SAME);
    text_printf(&page, "%s<h1 class=%s>%s</h1>\n", page_head,
                count_of(pairs, OUTCOME_DIFFERENT, OUTCOME_TROUBLE) ? "bad" : "good", diff_summary(pairs));
    if (same < pairs->count)
        text_printf(&page, "<p>Red pixels differ; yellow ones are off within the tolerance. "
                           "Click an image to enlarge it, and press Tab to flip to the next.</p>\n");
    for (const Comparison *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        if (pair->outcome == OUTCOME_SAME)
            continue;
        enclose(&page, "<section><h2>", pair->name, outcome_passes(pair->outcome) ? "<span class=good>" : "<span>");
        text_printf(&page, "%s</span></h2>", diff_outcome_name(pair->outcome));
        enclose(&page, "<p>", pair->detail, "</p>\n");
        append_views(&page, pair->whole, false);
        append_views(&page, pair->close_up, true);
        text_printf(&page, "</section>\n");
    }
    if (same) {
        text_printf(&page, "<details><summary>%zu same</summary><ul>\n", same);
        for (const Comparison *pair = pairs->items; pair < pairs->items + pairs->count; pair++)
            if (pair->outcome == OUTCOME_SAME)
                enclose(&page, "<li>", pair->name, "</li>\n");
        text_printf(&page, "</ul></details>\n");
    }
    cli_write_text(path, &page);
    text_free(&page);
}

void diff_write_junit(const char *path, const Comparisons *pairs)
{
    Text xml = {};
    text_printf(&xml,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                "  <testsuite name=\"soft9 diff\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
                pairs->count, count_of(pairs, OUTCOME_DIFFERENT, OUTCOME_NO_ACTUAL),
                count_of(pairs, OUTCOME_TROUBLE, OUTCOME_TROUBLE));
    for (const Comparison *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        bool passes = outcome_passes(pair->outcome);
        enclose(&xml, "    <testcase classname=\"soft9.diff\" name=\"", pair->name, passes ? "\"/>\n" : "\">\n");
        if (passes)
            continue;
        text_printf(&xml, "      <%s type=\"%s\"", pair->outcome == OUTCOME_TROUBLE ? "error" : "failure",
                    diff_outcome_name(pair->outcome));
        enclose(&xml, " message=\"", pair->detail, "\"/>\n    </testcase>\n");
    }
    text_printf(&xml, "  </testsuite>\n</testsuites>\n");
    cli_write_text(path, &xml);
    text_free(&xml);
}
