#include "forgery.h"

#include "playground.h"

#include <stdlib.h>
#include <string.h>

static void insist(bool condition, const char *what) {
    if (condition) return;
    fprintf(stderr, "cannot get %s\n", what);
    abort();
}

saved save_of(const tp_world *world) {
    saved save;
    must(tp_world_save(world, NULL, 0, &save.size));
    save.bytes = malloc(save.size);
    must(tp_world_save(world, save.bytes, save.size, &save.size));
    return save;
}

saved copy_of(saved original) {
    return (saved){memcpy(malloc(original.size), original.bytes, original.size), original.size};
}

saved read_whole(const char *path) {
    FILE *file = fopen(path, "rb");
    insist(file && fseek(file, 0, SEEK_END) == 0, path);
    saved whole = {.size = (size_t)ftell(file)};
    whole.bytes = calloc(whole.size + 1, 1);
    rewind(file);
    insist(fread(whole.bytes, 1, whole.size, file) == whole.size, path);
    fclose(file);
    return whole;
}

uint32_t crc_of(const uint8_t *bytes, size_t size) {
    static uint32_t table[256];
    for (uint32_t byte = 1; table[255] == 0; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++) table[byte] = table[byte] >> 1 ^ (table[byte] & 1) * 0xedb88320u;
    }
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) sum = sum >> 8 ^ table[(uint8_t)(sum ^ bytes[i])];
    return ~sum;
}

void reseal(saved save) {
    size_t summed = save.size - SAVE_CHECKSUM_BYTES;
    memcpy(save.bytes + SAVE_SIZE_AT, &(uint64_t){save.size}, sizeof(uint64_t));
    memcpy(save.bytes + summed, &(uint32_t){crc_of(save.bytes, summed)}, SAVE_CHECKSUM_BYTES);
}

bool next_entry(saved save, save_entry *entry) {
    uint8_t *at = entry->values ? entry->values + entry->count * entry->value_size : save.bytes + SAVE_HEADER_BYTES;
    if (at == save.bytes + save.size - SAVE_CHECKSUM_BYTES) return false;
    uint16_t width;
    uint32_t rows;
    memcpy(&width, at + 2, sizeof width);
    memcpy(&rows, at + 4, sizeof rows);
    *entry = (save_entry){.type = (char)at[1], .start = at, .values = at + 8 + at[0], .count = (size_t)width * rows};
    entry->value_size = entry->type == 'Q' ? 8 : strchr("If", entry->type) ? 4 : 1;
    memcpy(entry->name, at + 8, at[0]);
    return true;
}

save_entry entry_named(saved save, const char *name) {
    save_entry entry = {0};
    while (strcmp(entry.name, name) != 0) insist(next_entry(save, &entry), name);
    return entry;
}

uint64_t entry_value(save_entry entry, size_t index) {
    uint64_t bits = 0;
    memcpy(&bits, entry.values + index * entry.value_size, entry.value_size);
    return bits;
}

void set_entry_value(save_entry entry, size_t index, uint64_t bits) {
    memcpy(entry.values + index * entry.value_size, &bits, entry.value_size);
}
