// Changes the character keys of a scene file, and leaves every other byte as it was. Part of amble::scene.
#ifndef AMBLE_EDITOR_H
#define AMBLE_EDITOR_H

#include <amble/scene.h>

typedef struct amble_editor amble_editor;

// Reads the file as it now is. NULL takes malloc and free.
AMBLE_API amble_editor *amble_editor_open(const char *path, const amble_allocator *allocator, amble_error *error);
AMBLE_API void amble_editor_close(amble_editor *editor);

// Adds a pending edit, in place of any earlier one of the same key. `value` is TOML, such as 7.5, [4, 6] or "2d".
AMBLE_API amble_status amble_editor_set(amble_editor *editor, const char *object, const char *key, const char *value,
                                        amble_error *error);

// The same, with the value that a description has.
AMBLE_API amble_status amble_editor_set_field(amble_editor *editor, const char *object, const amble_field *field,
                                              const amble_character_desc *desc, amble_error *error);

// How many edits are pending, and whether one is for this key.
AMBLE_API uint32_t amble_editor_pending(const amble_editor *editor);
AMBLE_API bool amble_editor_is_pending(const amble_editor *editor, const char *object, const char *key);
AMBLE_API void amble_editor_discard(amble_editor *editor);

// Writes all that is pending as one step, by replacing the file whole. It refuses edits that would make the scene
// invalid, and a file that has changed on disk since it was read. After any failure the file and the edits stand.
AMBLE_API amble_status amble_editor_keep(amble_editor *editor, amble_error *error);

// Takes the file as it now is on disk. The pending edits stay, and the steps to undo are forgotten if it has changed.
AMBLE_API amble_status amble_editor_reload(amble_editor *editor, amble_error *error);

// Puts back the bytes from before the last step, with the same care. AMBLE_NOT_FOUND if there is none.
AMBLE_API amble_status amble_editor_undo(amble_editor *editor, amble_error *error);
AMBLE_API uint32_t amble_editor_steps(const amble_editor *editor);

#endif
