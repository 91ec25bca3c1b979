// A snapshot's portable bytes: "AMBS", the version, the whole length, the fields in little-endian order, and a
// checksum.
#include "math/pose.h"
#include "simulation/snapshot.h"

#define SNAPSHOT_MAGIC 0x53424D41u
#define SNAPSHOT_VERSION 2u
#define SNAPSHOT_HEADER 16
#define SNAPSHOT_CHECKSUM 8
#define SNAPSHOT_LEAST_ITEM 64 // Bytes in a record or a contact.

static void transfer_flag(struct transfer *transfer, bool *flag) {
    uint32_t word = *flag;
    TRANSFER(word);
    *flag = word != 0;
}

static void transfer_pose(struct transfer *transfer, amble_pose *pose) {
    transfer_words(transfer, pose, sizeof pose->position, sizeof *pose);
    transfer->sound = transfer->sound && (transfer->in == NULL || pose_valid(pose));
}

static void transfer_drive(struct transfer *transfer, struct entity_drive *drive) {
    transfer_flag(transfer, &drive->is_sent);
    if (drive->is_sent) {
        transfer_pose(transfer, &drive->target);
    }
    transfer_flag(transfer, &drive->has_own_motion);
    if (drive->has_own_motion) {
        TRANSFER(drive->velocity);
        TRANSFER(drive->spin);
        transfer->sound = transfer->sound && v3_finite(drive->velocity) && v3_finite(drive->spin);
    }
}

static void transfer_record(struct transfer *transfer, struct entity_record *record) {
    struct entity_state *state = &record->state;
    TRANSFER_WIDE(record->id);
    TRANSFER(record->object);
    transfer_pose(transfer, &state->pose);
    transfer_pose(transfer, &state->previous);
    transfer_pose(transfer, &state->start);
    TRANSFER_WIDE(state->start_tick);
    TRANSFER_WIDE(state->carrier);
    TRANSFER(state->velocity);
    TRANSFER(state->spin);
    TRANSFER(state->events);
    transfer_flag(transfer, &state->alive);
    if (!transfer->first_version) {
        transfer_drive(transfer, &state->drive);
    }
    transfer_flag(transfer, &record->has_character);
}

static void transfer_head(struct transfer *transfer, amble_snapshot *snapshot) {
    TRANSFER_WIDE(snapshot->scene_hash);
    TRANSFER_WIDE(snapshot->tick);
    TRANSFER_WIDE(snapshot->fingerprint);
    TRANSFER(snapshot->entity_count);
    TRANSFER(snapshot->command_count);
    TRANSFER(snapshot->record_count);
    TRANSFER(snapshot->contact_count);
}

static void transfer_contact(struct transfer *transfer, amble_contact *contact) {
    transfer_words(transfer, contact, offsetof(amble_contact, normal), sizeof *contact);
}

static size_t write_fields(struct transfer *transfer, const amble_snapshot *snapshot) {
    amble_snapshot head = *snapshot;
    transfer_head(transfer, &head);
    for (uint32_t i = 0; i < snapshot->record_count; i++) {
        struct entity_record record = snapshot->records[i];
        transfer_record(transfer, &record);
        if (record.has_character) {
            amb_checkpoint_write(snapshot->world, record.id, transfer);
        }
    }
    for (uint32_t i = 0; i < snapshot->contact_count; i++) {
        transfer_contact(transfer, &snapshot->contacts[i]);
    }
    return transfer->at;
}

// Each is written in the earliest version that can hold it, for the sake of programs that read no other.
static bool fits_first_version(const amble_snapshot *snapshot) {
    bool fits = true;
    for (uint32_t i = 0; i < snapshot->record_count; i++) {
        const struct entity_record *record = &snapshot->records[i];
        fits = fits && !record->state.drive.is_sent && !record->state.drive.has_own_motion &&
               (!record->has_character || amb_checkpoint_fits_first_version(snapshot->world, record->id));
    }
    return fits;
}

size_t amble_snapshot_encode(const amble_snapshot *snapshot, uint8_t *bytes, size_t capacity) {
    struct transfer transfer = {.at = SNAPSHOT_HEADER, .sound = true, .first_version = fits_first_version(snapshot)};
    struct transfer measure = transfer;
    size_t end = write_fields(&measure, snapshot);
    if (end + SNAPSHOT_CHECKSUM <= capacity) {
        bytes_put(bytes, SNAPSHOT_MAGIC, 4);
        bytes_put(bytes + 4, transfer.first_version ? 1 : SNAPSHOT_VERSION, 4);
        bytes_put(bytes + 8, end + SNAPSHOT_CHECKSUM, 8);
        transfer.out = bytes;
        write_fields(&transfer, snapshot);
        bytes_put(bytes + end, bytes_hash(BYTES_HASH_START, bytes, end), SNAPSHOT_CHECKSUM);
    }
    return end + SNAPSHOT_CHECKSUM;
}

static amble_status check_frame(const uint8_t *bytes, size_t count, amble_error *error) {
    if (count >= 4 && bytes_get(bytes, 4) != SNAPSHOT_MAGIC) {
        return amb_fail(error, AMBLE_INVALID, "these bytes are not a snapshot");
    }
    if (count >= 8 && bytes_get(bytes + 4, 4) > SNAPSHOT_VERSION) {
        return amb_fail(error, AMBLE_UNSUPPORTED,
                        "the snapshot is from a later version (%u) than this library reads (%u)",
                        (unsigned)bytes_get(bytes + 4, 4), SNAPSHOT_VERSION);
    }
    if (count < SNAPSHOT_HEADER + SNAPSHOT_CHECKSUM || count < bytes_get(bytes + 8, 8)) {
        return amb_fail(error, AMBLE_INVALID, "the snapshot is cut off after %llu bytes", (unsigned long long)count);
    }
    if (bytes_get(bytes + count - SNAPSHOT_CHECKSUM, SNAPSHOT_CHECKSUM) !=
        bytes_hash(BYTES_HASH_START, bytes, count - SNAPSHOT_CHECKSUM)) {
        return amb_fail(error, AMBLE_INVALID, "the snapshot is damaged: its checksum does not match");
    }
    return AMBLE_OK;
}

static amble_status read_fields(struct transfer *transfer, amble_snapshot *read) {
    transfer_head(transfer, read);
    if (!transfer->sound || (uint64_t)read->record_count + read->contact_count > transfer->end / SNAPSHOT_LEAST_ITEM ||
        read->tick > UINT64_C(1) << 40) {
        return AMBLE_INVALID;
    }
    read->world = amb_checkpoint_create(&read->allocator);
    if (read->world == NULL || !amb_snapshot_reserve(read, read->record_count, read->contact_count)) {
        return AMBLE_NO_MEMORY;
    }
    for (uint32_t i = 0; i < read->record_count && transfer->sound; i++) {
        struct entity_record *record = &read->records[i];
        *record = (struct entity_record){0};
        transfer_record(transfer, record);
        transfer->sound = transfer->sound && record->id > (i > 0 ? record[-1].id : 0) &&
                          record->id <= read->entity_count && record->state.start_tick <= read->tick;
        if (record->has_character && !amb_checkpoint_read(read->world, record->id, transfer)) {
            return AMBLE_NO_MEMORY;
        }
    }
    for (uint32_t i = 0; i < read->contact_count && transfer->sound; i++) {
        amble_contact *contact = &read->contacts[i];
        transfer_contact(transfer, contact);
        transfer->sound =
            transfer->sound && point_in_range(contact->at) && v3_finite(contact->normal) && finite_f(contact->impulse);
    }
    return transfer->sound && transfer->at == transfer->end ? AMBLE_OK : AMBLE_INVALID;
}

amble_status amble_snapshot_decode(amble_snapshot *snapshot, const uint8_t *bytes, size_t count, amble_error *error) {
    amble_status status = check_frame(bytes, count, error);
    if (status != AMBLE_OK) {
        return status;
    }
    amble_snapshot read = {.allocator = snapshot->allocator};
    struct transfer transfer = {.in = bytes,
                                .at = SNAPSHOT_HEADER,
                                .end = count - SNAPSHOT_CHECKSUM,
                                .sound = true,
                                .first_version = bytes_get(bytes + 4, 4) < 2};
    status = read_fields(&transfer, &read);
    amb_snapshot_release(status == AMBLE_OK ? snapshot : &read);
    if (status != AMBLE_OK) {
        return amb_fail(error, status,
                        status == AMBLE_NO_MEMORY ? "out of memory for the snapshot"
                                                  : "the snapshot is damaged: it holds a value out of range");
    }
    *snapshot = read;
    return AMBLE_OK;
}
