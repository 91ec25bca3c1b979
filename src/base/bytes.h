// Little-endian bytes, and the hash (64-bit FNV-1a) behind checksums and fingerprints.
#ifndef AMB_BASE_BYTES_H
#define AMB_BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define BYTES_HASH_START 0xcbf29ce484222325u

static inline uint64_t bytes_hash(uint64_t hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    }
    return hash;
}

static inline void bytes_put(uint8_t *bytes, uint64_t value, size_t width) {
    for (size_t i = 0; i < width; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static inline uint64_t bytes_get(const uint8_t *bytes, size_t width) {
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

// For a struct without padding whose first `wide` bytes are fields of eight, and whose others are fields of four.
static inline void bytes_put_words(uint8_t *bytes, const void *fields, size_t wide, size_t size) {
    for (size_t at = 0; at < size; at += at < wide ? 8 : 4) {
        uint64_t eight = 0;
        uint32_t four = 0;
        memcpy(at < wide ? (void *)&eight : (void *)&four, (const char *)fields + at, at < wide ? 8 : 4);
        bytes_put(bytes + at, eight | four, at < wide ? 8 : 4);
    }
}

static inline void bytes_get_words(void *fields, const uint8_t *bytes, size_t wide, size_t size) {
    for (size_t at = 0; at < size; at += at < wide ? 8 : 4) {
        uint64_t eight = bytes_get(bytes + at, at < wide ? 8 : 4);
        uint32_t four = (uint32_t)eight;
        memcpy((char *)fields + at, at < wide ? (void *)&eight : (void *)&four, at < wide ? 8 : 4);
    }
}

#endif
