#include "state/format.h"
#include "state/state.h"

#include <string.h>

enum { SLICES = 8, BYTE_VALUES = 256 };

void tpi_checksum_prepare(checksum_table *sums) {
    uint32_t(*remainders)[BYTE_VALUES] = sums->remainders;
    const uint32_t polynomial = 0xedb88320;
    for (uint32_t byte = 0; byte < BYTE_VALUES; byte++) {
        uint32_t remainder = byte;
        for (int bit = 0; bit < 8; bit++) {
            remainder = remainder >> 1 ^ (remainder & 1 ? polynomial : 0);
        }
        remainders[0][byte] = remainder;
    }
    for (int slice = 1; slice < SLICES; slice++) {
        for (uint32_t byte = 0; byte < BYTE_VALUES; byte++) {
            uint32_t earlier = remainders[slice - 1][byte];
            remainders[slice][byte] = earlier >> 8 ^ remainders[0][earlier & UINT8_MAX];
        }
    }
}

uint32_t tpi_checksum_by(const checksum_table *sums, const void *data, size_t size) {
    const uint32_t(*remainders)[BYTE_VALUES] = sums->remainders;
    const uint8_t *bytes = data;
    uint32_t sum = UINT32_MAX;
    size_t done = 0;
    for (uint64_t run; done + SLICES <= size; done += SLICES) {
        memcpy(&run, bytes + done, SLICES);
        run ^= sum;
        sum = 0;
        UNROLL(8)
        for (int i = 0; i < SLICES; i++) {
            sum ^= remainders[SLICES - 1 - i][run >> 8 * i & UINT8_MAX];
        }
    }
    for (; done < size; done++) {
        sum = sum >> 8 ^ remainders[0][(sum ^ bytes[done]) & UINT8_MAX];
    }
    return ~sum;
}

uint32_t tpi_checksum_of(const uint8_t *bytes, size_t size) {
    checksum_table sums;
    tpi_checksum_prepare(&sums);
    return tpi_checksum_by(&sums, bytes, size);
}
