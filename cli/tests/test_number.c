#include "assertions.h"
#include "text/number.h"

#include <stdlib.h>

static void floats_print_briefly(void **state) {
    (void)state;
    assert_string_equal(format_float(0.1f).chars, "0.1");
    assert_string_equal(format_float(-1200.0f).chars, "-1200");
    assert_string_equal(format_float(0.00025f).chars, "0.00025");
    assert_string_equal(format_float(1e-9f).chars, "1e-9");
    assert_string_equal(format_float(1.5e30f).chars, "1.5e30");
    assert_string_equal(format_float(-0.0f).chars, "-0");
    assert_string_equal(format_float(NAN).chars, "nan");
    assert_string_equal(format_double(1.0 / 3).chars, "0.3333333333333333");
    assert_string_equal(format_rounded(9.9996, 4).chars, "10");
    assert_string_equal(format_bytes(1536).chars, "1.5 KiB");
}

static void floats_read_back_to_the_same_bits(void **state) {
    (void)state;
    for (uint32_t bits = 0; bits < 0x7f800000; bits += 7919) {
        float value, back;
        memcpy(&value, &bits, sizeof value);
        number_text text = format_float(value);
        assert_true(parse_float(text.chars, &back));
        assert_true(back == value && strtof(text.chars, NULL) == value);
    }
}

static void decimals_are_read_as_the_c_library_reads_them(void **state) {
    (void)state;
    const char *spellings[] = {
        "0", ".5", "2.", "+1.25E-1", "-007.50", "1e400", "0e999", "4.9e-324", "0.1234567890123456789"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        double value;
        assert_true(parse_double(spellings[i], &value));
        assert_true(value == strtod(spellings[i], NULL));
    }
}

static void other_text_is_refused(void **state) {
    (void)state;
    double value;
    long long whole;
    assert_false(parse_double("0,5", &value) || parse_double("", &value) || parse_double("1e", &value));
    assert_false(parse_integer("1.0", &whole) || parse_integer("99999999999999999999", &whole));
    assert_int_equal(scan_decimal("1..2", &value), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_print_briefly),
        cmocka_unit_test(floats_read_back_to_the_same_bits),
        cmocka_unit_test(decimals_are_read_as_the_c_library_reads_them),
        cmocka_unit_test(other_text_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
