// The layouts from which calls are recorded must leave out no byte of a struct.
#include "record/layout.h" // before cmocka, whose `fail` is a macro

#include "assertions.h"

static void cover(bool *covered, uint32_t offset, size_t size) {
    memset(covered + offset, true, size);
}

// A member that is IGNORED is left out on purpose, so only these may be.
static bool is_spare(const field *of) {
    return strstr(of->name, "reserved") || strstr(of->name, "unused") || strstr(of->name, "padding");
}

static void check_layout(const layout *of) {
    bool covered[LARGEST_LAYOUT] = {0};
    uint32_t members = 0;
    assert_in_range(of->size, 1, LARGEST_LAYOUT);
    FOR_EACH_FIELD (each, of->fields) {
        if (each->kind < RECORD || is_spare(each)) cover(covered, each->offset, each->size);
        members += each->kind < RECORD;
    }
    FOR_EACH_POINTER (each, of) {
        cover(covered, each->offset, sizeof(uint64_t)); // a shorter pointer may have padding after it
        members++;
    }
    assert_in_range(members, 0, MOST_MEMBERS);
    for (uint32_t byte = 0; of->call == NULL && byte < of->size; byte++)
        if (!covered[byte])
            fail_msg("Byte %u of %s is not recorded. Add its member to engine/src/record/structs.c.", byte, of->name);
}

static void every_byte_of_every_struct_is_recorded(void **state) {
    (void)state;
    for (layout_number number = 0; number < LAYOUT_COUNT; number++) check_layout(tpi_layout(number));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_byte_of_every_struct_is_recorded)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
