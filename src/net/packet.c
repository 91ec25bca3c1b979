#include "net/packet.h"

#include "base/bytes.h"
#include "base/error.h"

#define PACKET_VERSION 1u
#define PACKET_VERSION_BITS 0x0Fu
#define PACKET_MORE 0x80u // Another byte of this number follows.

uint8_t *amb_packet_begin(uint8_t *bytes, enum packet_kind kind) {
    *bytes = (uint8_t)((unsigned)kind | PACKET_VERSION);
    return bytes + 1;
}

uint8_t *amb_packet_put(uint8_t *at, uint64_t number) {
    for (; number >= PACKET_MORE; number >>= 7) {
        *at++ = (uint8_t)(number | PACKET_MORE);
    }
    *at = (uint8_t)number;
    return at + 1;
}

static uint32_t packet_checksum(const uint8_t *bytes, const uint8_t *end, uint64_t hash) {
    hash = bytes_hash(hash, bytes, (size_t)(end - bytes));
    return (uint32_t)(hash ^ hash >> 32);
}

size_t amb_packet_end(uint8_t *bytes, uint8_t *at, uint64_t hash) {
    bytes_put(at, packet_checksum(bytes, at, hash), PACKET_CHECKSUM);
    return (size_t)(at - bytes) + PACKET_CHECKSUM;
}

amble_status amb_packet_open(struct packet_reader *reader, const uint8_t *bytes, size_t count, enum packet_kind kind,
                             amble_error *error) {
    const char *name = kind == PACKET_DELTA ? "delta" : "posture";
    *reader = (struct packet_reader){0};
    if (count > 0 && ((bytes[0] & ~PACKET_VERSION_BITS) != (unsigned)kind || bytes[0] == (unsigned)kind)) {
        return amb_fail(error, AMBLE_INVALID, "these bytes are not a %s", name);
    }
    if (count > 0 && (bytes[0] & PACKET_VERSION_BITS) > PACKET_VERSION) {
        return amb_fail(error, AMBLE_UNSUPPORTED, "the %s is from a later version (%u) than this library reads (%u)",
                        name, bytes[0] & PACKET_VERSION_BITS, PACKET_VERSION);
    }
    if (count <= 1 + PACKET_CHECKSUM) {
        return amb_fail(error, AMBLE_INVALID, "the %s is cut off after %u bytes", name, (unsigned)count);
    }
    *reader = (struct packet_reader){bytes, bytes + 1, bytes + count - PACKET_CHECKSUM, true};
    return AMBLE_OK;
}

bool amb_packet_is_whole(const struct packet_reader *reader, uint64_t hash) {
    return bytes_get(reader->end, PACKET_CHECKSUM) == packet_checksum(reader->bytes, reader->end, hash);
}

uint64_t amb_packet_get(struct packet_reader *reader) {
    uint64_t number = 0;
    for (int i = 0; i < PACKET_LONGEST_NUMBER && reader->at < reader->end; i++) {
        number |= (uint64_t)(*reader->at & ~PACKET_MORE) << 7 * i;
        if ((*reader->at++ & PACKET_MORE) == 0) {
            return number;
        }
    }
    reader->sound = false;
    return 0;
}
