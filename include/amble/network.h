// Multiplayer: checkpoints to roll back to, packets, and characters that another machine moves. docs/networking.md is
// the guide. Packets are the same on every platform, and later versions read them.
#ifndef AMBLE_NETWORK_H
#define AMBLE_NETWORK_H

#include <amble/character.h>

// Checkpoints

// A world at one moment: each character's state, description, data and triggers, and the motion of the kinematic bodies
// of its levels. It starts as the world is now, and has that world's allocator.
AMBLE_API amble_checkpoint *amble_checkpoint_create(const amble_world *world, amble_error *error);
AMBLE_API void amble_checkpoint_destroy(amble_checkpoint *checkpoint);

// Allocates only for more characters or kinematic bodies than this checkpoint has ever held.
AMBLE_API amble_status amble_world_save(const amble_world *world, amble_checkpoint *checkpoint, amble_error *error);

// Never allocates, so it makes and destroys nothing: characters and bodies are matched by tag and id, and one that is
// not in both is passed over. Events that were queued since the save, and are still there, are dropped.
AMBLE_API amble_status amble_world_restore(amble_world *world, const amble_checkpoint *checkpoint, amble_error *error);

// Deltas, for the player who predicts

#define AMBLE_DELTA_BYTES 2048

// One character of a checkpoint, to the bit: its state, description and data, as they differ from a `baseline` that the
// reader has too. With NULL, or one that lacks it, the delta stands alone. Returns how many bytes it used, or 0 if the
// checkpoint has no such tag.
AMBLE_API size_t amble_delta_encode(const amble_checkpoint *checkpoint, const amble_checkpoint *baseline, uint64_t tag,
                                    uint8_t bytes[AMBLE_DELTA_BYTES]);

// Puts that character in place of the checkpoint's own, for amble_world_restore(). `differed` says whether that changed
// anything, and may be NULL. Refuses damaged bytes, and any other baseline unless the delta stands alone.
// It cannot tell which tick a checkpoint is of. A query of the checkpoint still sees the character as it was saved.
AMBLE_API amble_status amble_delta_apply(amble_checkpoint *checkpoint, const amble_checkpoint *baseline,
                                         const uint8_t *bytes, size_t count, amble_bool *differed, amble_error *error);

// Postures, for everyone else

// Enough to draw a character, bump into it and shoot at it. The fields are those of amble_view and amble_gait.
typedef struct amble_posture {
    uint32_t size;
    amble_mode mode;
    uint64_t tag;
    amble_surface frame; // The moving body that it rides or has jumped from, or zeros. The next four are in its axes.
    amble_point feet;
    amble_vec3 up, forward, velocity;
    float vertical_speed, stride_phase, swim_phase, sit_progress, landing, step_offset, water_depth, dash_left;
    uint32_t own_mode;
    amble_bool grounded, crouching, running, sneaking, on_seat;
    uint32_t padding;
} amble_posture;

AMBLE_API void amble_posture_init(amble_posture *posture, uint32_t size);

// Standing at the origin.
static inline amble_posture amble_default_posture(void) {
    amble_posture posture;
    amble_posture_init(&posture, sizeof posture);
    return posture;
}

#define AMBLE_POSTURE_BYTES 255

// A character's posture in about 25 bytes, with its feet to half a millimetre. Returns how many it used.
AMBLE_API size_t amble_posture_encode(const amble_character *character, uint8_t bytes[AMBLE_POSTURE_BYTES]);

// Refuses damaged bytes. `posture->size` must be set.
AMBLE_API amble_status amble_posture_decode(amble_posture *posture, const uint8_t *bytes, size_t count,
                                            amble_error *error);

// Makes it remote, and puts it a `share` of the way from one posture to another; `to` may be NULL. Call it between
// ticks, before the level's step. A remote character only rides its frame: nothing else moves it and it gives no
// events, but it is an obstacle, and its view and gait read as usual. It is in no trigger. The two postures must have
// the same tag, which need not be its own. With neither it is set down, and moves itself.
AMBLE_API amble_status amble_character_pose(amble_character *character, const amble_posture *from,
                                            const amble_posture *to, float share, amble_error *error);

#endif
