#include "game/support/report/html.h"

#include "engine/base/text.h"

#include <stdarg.h>
#include <stdint.h>

static const char page_style[] =
    ":root{color-scheme:light dark;--page:#f6f7f9;--panel:#fff;--ink:#1b2230;--muted:#626c7d;"
    "--line:#dfe3ea;--c1:#2468d8;--c2:#d97706;--c3:#15904f;--c4:#8b4fd6;--c5:#0b8fa3;"
    "--c6:#a3abb9;--c7:#dc2f3c}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#11151c;--panel:#1a202b;--ink:#e6eaf1;"
    "--muted:#98a2b3;--line:#2d3544;--c1:#62a0ff;--c2:#f5a93c;--c3:#4cc98a;--c4:#b88cf5;"
    "--c5:#45c6d9;--c6:#606b7e;--c7:#ff6670}}\n"
    "*{box-sizing:border-box}\n"
    "body{margin:0;background:var(--page);color:var(--ink);"
    "font:15px/1.55 Lato,system-ui,sans-serif}\n"
    "main{max-width:1040px;margin:auto;padding:32px 24px 64px;overflow-wrap:break-word}\n"
    "h1{font-size:28px;margin:0}h2{font-size:20px;margin:40px 0 10px}\n"
    "h3{font-size:16px;margin:24px 0 8px}a{color:var(--c1)}\n"
    "header{border-left:5px solid var(--c2);padding-left:16px;margin-bottom:24px}\n"
    "header p{margin:0}.muted,header p,figcaption{color:var(--muted)}\n"
    ".good{color:var(--c3)}.bad{color:var(--c7)}\n"
    ".card,.table,.plot,.warning,pre{background:var(--panel);border:1px solid var(--line);"
    "border-radius:8px;padding:12px 16px;margin:12px 0}\n"
    ".warning{border-left:5px solid var(--c7)}.table,pre{overflow-x:auto}\n"
    ".cards{display:flex;flex-wrap:wrap;gap:0 12px}\n"
    ".card{flex:1 1 130px;color:var(--muted);font-size:13px}\n"
    ".card b{display:block;color:var(--ink);font-size:24px;white-space:nowrap}\n"
    "table{border-spacing:0;width:100%;font-variant-numeric:tabular-nums}\n"
    "th,td{text-align:left;padding:6px 12px}td{border-top:1px solid var(--line)}\n"
    "th{color:var(--muted);font-size:13px}.number{text-align:right}\n"
    // A table that is scrolled keeps the names of its rows in view.
    ".table{padding:12px 0}tr>:last-child{padding-right:24px}\n"
    "tr>:first-child{position:sticky;left:0;background:var(--panel);padding-left:24px}\n"
    ".grid{display:grid;grid-template-columns:repeat(auto-fill,minmax(230px,1fr));gap:12px}\n"
    "figure{margin:0}figure img{max-width:100%;border-radius:6px;display:block}\n"
    "figcaption{font-size:13px}\n"
    ".plot figcaption{display:flex;flex-wrap:wrap;gap:0 16px}\n"
    ".plot figcaption b{color:var(--ink);margin-right:auto}\n"
    ".plot i{display:inline-block;width:10px;height:10px;border-radius:3px;margin-right:5px}\n"
    ".area{display:block;width:calc(100% - 70px);margin:10px 12px 38px 58px}\n"
    ".area,.area svg{overflow:visible}.plot text{fill:var(--muted);font-size:12px}\n"
    ".area path{fill:none;stroke-linejoin:round;stroke-linecap:round;"
    "vector-effect:non-scaling-stroke}\n"
    ".area rect{fill:var(--ink);opacity:0}.area rect:hover{opacity:.1}\n"
    "@media(max-width:700px){main{padding:20px 10px 40px}.plot{padding:10px 8px}"
    ".area .minor{display:none}th,td{padding:6px 8px}.number{white-space:nowrap}"
    "tr>:first-child{padding-left:12px;min-width:7em;max-width:45vw;"
    "box-shadow:1px 0 var(--line)}}\n";

void html_begin(FILE *file, const char *title, const char *subtitle, const char *css) {
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
          "<link rel=\"icon\" href=\"data:,\">\n",
          file);
    html_element(file, "title", "%s", title);
    fprintf(file, "<style>\n%s%s</style>\n</head>\n<body>\n<main>\n<header>\n", page_style,
            css ? css : "");
    html_element(file, "h1", "%s", title);
    if (subtitle) {
        html_element(file, "p", "%s", subtitle);
    }
    fputs("</header>\n", file);
}

void html_end(FILE *file) {
    fputs("</main>\n</body>\n</html>\n", file);
}

static const char *entity(char character) {
    switch (character) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\'':
        return "&#39;";
    default:
        return NULL;
    }
}

void html_text(FILE *file, const char *text) {
    while (*text) {
        int length = hr_utf8_length(text);
        const char *substitute = length ? entity(*text) : HR_UTF8_REPLACEMENT;
        if (substitute) {
            fputs(substitute, file);
            text++;
        } else {
            fwrite(text, 1, length, file);
            text += length;
        }
    }
}

void html_element(FILE *file, const char *tag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char text[HTML_ELEMENT_BYTES_MAX + 1];
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(file, "<%s>", tag);
    html_text(file, text);
    fprintf(file, "</%s>\n", tag);
}

void html_warning(FILE *file, const char *text) {
    fputs("<p class=\"warning\">", file);
    html_text(file, text);
    fputs("</p>\n", file);
}

void html_cards(FILE *file, const html_card *cards, int count) {
    fputs("<div class=\"cards\">\n", file);
    for (int i = 0; i < count; i++) {
        fputs("<div class=\"card\">", file);
        html_element(file, "b", "%s", cards[i].value);
        html_text(file, cards[i].label);
        fputs("</div>\n", file);
    }
    fputs("</div>\n", file);
}

void html_data_url(FILE *file, const char *media_type, const void *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *data = bytes;
    fprintf(file, "data:%s;base64,", media_type);
    for (size_t at = 0; at < size; at += 3) {
        size_t left = size - at;
        uint32_t group = (uint32_t)data[at] << 16 | (left > 1 ? data[at + 1] << 8 : 0) |
                         (left > 2 ? data[at + 2] : 0);
        for (size_t digit = 0; digit < 4; digit++) {
            fputc(digit <= left ? digits[group >> (18 - 6 * digit) & 63] : '=', file);
        }
    }
}

void html_figure(FILE *file, const char *media_type, const void *bytes, size_t size,
                 const char *caption) {
    fputs("<figure><img alt=\"", file);
    html_text(file, caption);
    fputs("\" src=\"", file);
    html_data_url(file, media_type, bytes, size);
    fputs("\">", file);
    html_element(file, "figcaption", "%s", caption);
    fputs("</figure>\n", file);
}
