// A delta: the tag, and then each run of bytes in which the character's image differs from the baseline's. A run is a
// number, which holds how many bytes were skipped and how many follow, and then those.
#include "base/bytes.h"
#include "base/error.h"
#include "character/codec.h"
#include "net/packet.h"
#include "net/records.h"

#include <amble/network.h>

// A double, which changes from its middle, is one run.
#define DELTA_LONGEST_RUN 8u

// Of a description, all but its size, kind and tag.
#define DELTA_DESC_HEAD offsetof(amble_character_desc, layers)
#define DELTA_DESC_REST (sizeof(amble_character_desc) - DELTA_DESC_HEAD)

// A character in portable bytes. The description is last, and is held as its difference from the default, so the fields
// that later releases add are zeros until they are used.
struct delta_image {
    uint8_t state[sizeof(amble_state)];
    uint8_t data[AMBLE_DATA_BYTES];
    uint8_t kind[sizeof(uint32_t)];
    uint8_t desc[DELTA_DESC_REST];
};

// At worst each run of 8 bytes takes one more.
_Static_assert(1 + PACKET_LONGEST_NUMBER + 3 * sizeof(struct delta_image) / 2 + PACKET_CHECKSUM <= AMBLE_DELTA_BYTES,
               "a delta of every byte fits");

// The words of a stored state that walking changes: feet, ticks, velocity, carried, forward, support, move, the gait's
// phase and landing. An image has them first, so that the gaps between runs are short.
static const uint8_t busy_words[] = {0,  1,  2,  3,  4,  5,  24, 45, 46, 47, 48,  49,
                                     50, 57, 58, 59, 60, 61, 62, 78, 79, 80, 105, 106};

static void swap_busy_word(uint8_t *state, size_t place) {
    uint8_t word[sizeof(uint32_t)];
    memcpy(word, state + sizeof word * place, sizeof word);
    memmove(state + sizeof word * place, state + sizeof word * busy_words[place], sizeof word);
    memcpy(state + sizeof word * busy_words[place], word, sizeof word);
}

static void toggle_default_desc(uint8_t desc[DELTA_DESC_REST]) {
    const amble_character_desc standard = amble_default_character();
    uint8_t bytes[DELTA_DESC_REST];
    bytes_put_words(bytes, (const char *)&standard + DELTA_DESC_HEAD, 0, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++) {
        desc[i] ^= bytes[i];
    }
}

// All zeros for NULL.
static struct delta_image image_of_record(const struct character_record *record) {
    struct delta_image image = {0};
    if (record != NULL) {
        amb_state_put(image.state, &record->state);
        for (size_t place = 0; place < sizeof busy_words; place++) {
            swap_busy_word(image.state, place);
        }
        memcpy(image.data, record->data.bytes, sizeof image.data);
        bytes_put(image.kind, record->desc.kind, sizeof image.kind);
        bytes_put_words(image.desc, (const char *)&record->desc + DELTA_DESC_HEAD, 0, sizeof image.desc);
        toggle_default_desc(image.desc);
    }
    return image;
}

static void lay_image_over(struct character_record *record, struct delta_image image) {
    for (size_t place = sizeof busy_words; place-- > 0;) {
        swap_busy_word(image.state, place);
    }
    amb_state_get(&record->state, image.state);
    memcpy(record->data.bytes, image.data, sizeof image.data);
    record->desc.kind = (uint32_t)bytes_get(image.kind, sizeof image.kind);
    toggle_default_desc(image.desc);
    bytes_get_words((char *)&record->desc + DELTA_DESC_HEAD, image.desc, 0, sizeof image.desc);
}

// Without the zeros at its end, so that it is the same in a release whose images are longer.
static uint64_t hash_image(const struct delta_image *image) {
    size_t length = sizeof *image;
    while (length > 0 && ((const uint8_t *)image)[length - 1] == 0) {
        length--;
    }
    return bytes_hash(BYTES_HASH_START, image, length);
}

static uint8_t *write_changes(uint8_t *at, const uint8_t *now, const uint8_t *then) {
    for (size_t start = 0, written = 0; start < sizeof(struct delta_image);
         start = start < written ? written : start + 1) {
        size_t run = 0;
        while (run < DELTA_LONGEST_RUN && start + run < sizeof(struct delta_image) &&
               now[start + run] != then[start + run]) {
            run++;
        }
        if (run > 0) {
            at = amb_packet_put(at, (start - written) * DELTA_LONGEST_RUN + run - 1);
            memcpy(at, now + start, run);
            at += run;
            written = start + run;
        }
    }
    return at;
}

size_t amble_delta_encode(const amble_checkpoint *checkpoint, const amble_checkpoint *baseline, uint64_t tag,
                          uint8_t bytes[AMBLE_DELTA_BYTES]) {
    const struct character_record *record = checkpoint_record(checkpoint, tag);
    if (record == NULL) {
        return 0;
    }
    const struct delta_image now = image_of_record(record);
    const struct delta_image then = image_of_record(checkpoint_record(baseline, tag));
    uint8_t *at = amb_packet_put(amb_packet_begin(bytes, PACKET_DELTA), tag);
    at = write_changes(at, (const uint8_t *)&now, (const uint8_t *)&then);
    return amb_packet_end(bytes, at, hash_image(&then));
}

static amble_status read_changes(struct packet_reader *reader, struct delta_image *image, amble_error *error) {
    for (uint64_t place = 0; reader->at < reader->end;) {
        uint64_t head = amb_packet_get(reader);
        size_t run = (size_t)(head % DELTA_LONGEST_RUN) + 1;
        if (!reader->sound || run > (size_t)(reader->end - reader->at)) {
            return amb_fail(error, AMBLE_INVALID, "the delta is damaged: it ends within a run");
        }
        place += head / DELTA_LONGEST_RUN;
        if (place + run > sizeof *image) {
            return amb_fail(error, AMBLE_UNSUPPORTED, "the delta has a field from a later version");
        }
        memcpy((uint8_t *)image + place, reader->at, run);
        reader->at += run;
        place += run;
    }
    return AMBLE_OK;
}

static amble_status take_image(struct character_record *record, const struct delta_image *image, amble_bool *differed,
                               amble_error *error) {
    struct character_record told = *record;
    lay_image_over(&told, *image);
    const struct delta_image understood = image_of_record(&told);
    if (memcmp(&understood, image, sizeof *image) != 0) {
        return amb_fail(error, AMBLE_UNSUPPORTED, "the delta has a field from a later version");
    }
    if (told.desc.kind != record->desc.kind || told.desc.mover != record->desc.mover) {
        return amb_fail(error, AMBLE_INVALID, "character %llu has another kind or mover in the delta",
                        (unsigned long long)told.desc.tag);
    }
    amble_status status = amb_record_check(&told, error);
    if (status == AMBLE_OK) {
        const struct delta_image guess = image_of_record(record);
        if (differed != NULL) {
            *differed = memcmp(&guess, image, sizeof *image) != 0;
        }
        *record = told;
    }
    return status;
}

amble_status amble_delta_apply(amble_checkpoint *checkpoint, const amble_checkpoint *baseline, const uint8_t *bytes,
                               size_t count, amble_bool *differed, amble_error *error) {
    struct packet_reader reader;
    amble_status status = amb_packet_open(&reader, bytes, count, PACKET_DELTA, error);
    if (status != AMBLE_OK) {
        return status;
    }
    uint64_t tag = amb_packet_get(&reader);
    struct delta_image image = image_of_record(checkpoint_record(baseline, tag));
    if (!reader.sound || !amb_packet_is_whole(&reader, hash_image(&image))) {
        // It may stand alone: the writer's baseline can lack a newcomer that the reader's has.
        image = image_of_record(NULL);
        if (!reader.sound || !amb_packet_is_whole(&reader, hash_image(&image))) {
            return amb_fail(error, AMBLE_INVALID, "the delta is damaged, or was made against another baseline");
        }
    }
    struct character_record *record = checkpoint_record(checkpoint, tag);
    if (record == NULL) {
        return amb_fail(error, AMBLE_NOT_FOUND, "the checkpoint has no character %llu: create it, and then save",
                        (unsigned long long)tag);
    }
    status = read_changes(&reader, &image, error);
    return status == AMBLE_OK ? take_image(record, &image, differed, error) : status;
}
