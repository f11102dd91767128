#include "engine/base/scalar.h"
#include "game/support/cli/command.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

typedef struct values {
    bool dry;
    int coats, colour;
    double share, gloss;
    uint64_t seed;
    hr_size size;
    const char *name;
} values;

static const char *const colours[] = {"red", "sea-green", NULL};

static const cli_option table[] = {
    {"dry", NULL, "", CLI_FIELD(CLI_FLAG, values, dry)},
    {"coats", "N", "", CLI_FIELD(CLI_INT, values, coats), 1, 9, .zero_word = "auto"},
    {"colour", "NAME", "", CLI_FIELD(CLI_CHOICE, values, colour), .names = colours},
    {"share", "PERCENT", "", CLI_FIELD(CLI_DOUBLE, values, share), 0, 100},
    {"gloss", "N", "", CLI_FIELD(CLI_DOUBLE, values, gloss), 0, 100, .implied = "50"},
    {"seed", "N", "", CLI_FIELD(CLI_SEED, values, seed)},
    {"size", "WxH", "", CLI_FIELD(CLI_SIZE, values, size), 1, 4000},
    {"name", "TEXT", "", CLI_FIELD(CLI_TEXT, values, name), .letter = 'n'},
    {0},
};

static values parsed;
static cli_operands operands;
static hr_error error;

static bool parse(const char *line) {
    static char copy[256], *words[32];
    snprintf(copy, sizeof copy, "paint %s", line);
    int count = 0;
    for (char *rest = copy; rest; count++) {
        words[count] = rest;
        rest = strchr(rest, ' ');
        if (rest) {
            *rest++ = '\0';
        }
    }
    words[count] = NULL;
    parsed = (values){.coats = 2};
    cli_syntax syntax = {.name = "paint",
                         .operands = "WALL",
                         .operands_min = 1,
                         .operands_max = 2,
                         .groups = {{"Options", table, &parsed}}};
    return cli_parse(&syntax, count, words, &operands, &error);
}

TEST(options_and_operands_come_in_any_order) {
    assert_true(parse("--dry north --coats=AUTO -n x --colour Sea_Green --share 12.5% "
                      "--seed 18446744073709551615 --size 640X360 -- --south"));
    assert_true(parsed.dry && parsed.coats == 0 && parsed.colour == 1 && parsed.share == 12.5);
    assert_true(parsed.seed == UINT64_MAX && parsed.size.width == 640 && parsed.size.height == 360);
    assert_string_equal(parsed.name, "x");
    assert_int_equal(operands.count, 2);
    assert_string_equal(operands.values[1], "--south");
}

TEST(an_optional_value_is_taken_only_if_it_is_a_number) {
    assert_true(parse("north --gloss 7 south") && parsed.gloss == 7 && operands.count == 2);
    assert_string_equal(operands.values[1], "south");
    assert_true(parse("--gloss north") && parsed.gloss == 50 && operands.count == 1);
    assert_true(parse("north --gloss --dry") && parsed.gloss == 50 && parsed.dry);
    assert_true(parse("north --gloss") && parsed.gloss == 50);
    assert_false(parse("north --gloss 101"));
}

TEST(each_value_reads_back_from_its_text) {
    assert_true(parse("w --dry --coats 9 --colour sea-green --share 0.1 --seed 7 --size 3x4 -n x"));
    for (const cli_option *option = table; option->name; option++) {
        values again = {0};
        cli_text text = cli_value_text(option, &parsed);
        assert_true(cli_set_value(option, &again, text.text, NULL));
        assert_string_equal(cli_value_text(option, &again).text, text.text);
    }
}

TEST(a_mistake_names_its_option_and_cause) {
    static const char *const cases[][2] = {
        {"w --coats 10", "--coats: '10' is not a whole number from 1 to 9 or auto"},
        {"w --coats 1.5", "--coats: '1.5'"},
        {"w --share nan", "--share: 'nan'"},
        {"w --share 1,5", "--share: '1,5'"},
        {"w --seed -1", "--seed: '-1'"},
        {"w --seed 18446744073709551616", "--seed"},
        {"w --size 640", "WIDTHxHEIGHT"},
        {"w --size 4294967297x1", "WIDTHxHEIGHT"},
        {"w --colour blue", "one of red, sea-green"},
        {"w --name", "--name: needs a value (TEXT)"},
        {"w --name --dry", "--name: needs a value"},
        {"w --name=", "--name: the value is empty"},
        {"w --wet", "--wet: unknown option; see 'headroom paint --help'"},
        {"w -q", "-q: unknown option"},
        {"--dry", "usage: headroom paint WALL"},
        {"a b c", "c: unexpected argument"},
    };
    for (int i = 0; i < HR_COUNT(cases); i++) {
        assert_false(parse(cases[i][0]));
        assert_int_equal(error.kind, HR_ERROR_USAGE);
        if (!strstr(error.message, cases[i][1])) {
            fail_msg("%s gave: %s", cases[i][0], error.message);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_and_operands_come_in_any_order),
        cmocka_unit_test(an_optional_value_is_taken_only_if_it_is_a_number),
        cmocka_unit_test(each_value_reads_back_from_its_text),
        cmocka_unit_test(a_mistake_names_its_option_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
