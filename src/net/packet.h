// What all packets share: a first byte with their kind and version, numbers of seven bits to a byte, and a checksum.
#ifndef AMB_NET_PACKET_H
#define AMB_NET_PACKET_H

#include <amble/base.h>

#define PACKET_CHECKSUM 4
#define PACKET_LONGEST_NUMBER 10

// The high half of the first byte.
enum packet_kind {
    PACKET_DELTA = 0xD0,
    PACKET_POSTURE = 0xB0,
};

// These return where the next byte goes.
uint8_t *amb_packet_begin(uint8_t *bytes, enum packet_kind kind);
uint8_t *amb_packet_put(uint8_t *at, uint64_t number);

// The checksum goes on from `hash`, which stands for whatever else the reader must have. Returns the whole length.
size_t amb_packet_end(uint8_t *bytes, uint8_t *at, uint64_t hash);

struct packet_reader {
    const uint8_t *bytes, *at, *end; // It ends before the checksum.
    bool sound;                      // Nothing has been read from past the end.
};

// Refuses another kind, a later version, and too few bytes.
amble_status amb_packet_open(struct packet_reader *reader, const uint8_t *bytes, size_t count, enum packet_kind kind,
                             amble_error *error);
bool amb_packet_is_whole(const struct packet_reader *reader, uint64_t hash);
uint64_t amb_packet_get(struct packet_reader *reader);

#endif
