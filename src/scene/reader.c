// A reader's findings.
#include "scene/reader.h"

#include "base/memory.h"
#include "scene/units.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool amb_reader_open(struct reader *reader, const char *path, const amble_scene_options *options, amble_error *error) {
    *reader = (struct reader){
        .options = amble_default_scene_options(), .path = path != NULL ? path : "(text)", .units = PLAIN_UNITS};
    amble_scene_options *own = &reader->options;
    if (AMB_READ_SIZED(amble_scene_options, own, options, error) != AMBLE_OK ||
        amb_allocator_check(&own->allocator, error) != AMBLE_OK) {
        return false;
    }
    if (!((double)own->scale >= SCENE_MIN_SIZE && (double)own->scale <= SCENE_MAX_SIZE) || own->up > AMBLE_UP_Z) {
        amb_fail(error, AMBLE_INVALID, "scale must be from %g to %g, and up AMBLE_UP_Y or AMBLE_UP_Z", SCENE_MIN_SIZE,
                 SCENE_MAX_SIZE);
        return false;
    }
    if (own->max_primitives != 0 &&
        (own->max_primitives < SCENE_MIN_PRIMITIVES || own->max_primitives > SCENE_MAX_PRIMITIVES)) {
        amb_fail(error, AMBLE_INVALID, "max_primitives must be 0, or from %u to %u", SCENE_MIN_PRIMITIVES,
                 SCENE_MAX_PRIMITIVES);
        return false;
    }
    reader->scratch.allocator = own->allocator;
    return true;
}

void amb_note(struct reader *reader, amble_status status, struct scene_place place, const char *format, ...) {
    reader->fault_count += status != AMBLE_OK;
    if (reader->findings == NULL) {
        reader->findings = amb_arena_take(&reader->scratch, SCENE_MAX_FINDINGS, sizeof *reader->findings);
    }
    char message[600];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    // A name from the file must not be able to steer a terminal.
    for (char *at = message; *at != '\0'; at++) {
        *at = (unsigned char)*at < ' ' ? (char)' ' : *at;
    }
    bool room = reader->findings != NULL && reader->finding_count < SCENE_MAX_FINDINGS;
    const char *kept = room ? amb_arena_text(&reader->scratch, message, strlen(message)) : NULL;
    if (kept != NULL) {
        reader->findings[reader->finding_count] = (struct noted_finding){place, reader->finding_count, status, kept};
        reader->finding_count++;
    }
}

struct text amb_reader_load(struct reader *reader) {
    struct text text = {.allocator = reader->options.allocator};
    amble_error error;
    if (amb_text_read(&text, reader->path, SCENE_MAX_FILE_BYTES, &error) != AMBLE_OK) {
        amb_note(reader, error.status, (struct scene_place){0, 0}, "%s", error.message);
        amb_text_release(&text);
    }
    return text;
}

const struct toml_value *amb_reader_parse(struct reader *reader, const char *text, size_t length) {
    if (length >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0)) {
        amb_note(reader, AMBLE_INVALID, (struct scene_place){1, 1}, "the file is UTF-16; save it as UTF-8");
        return NULL;
    }
    struct toml_fault fault;
    const struct toml_value *root = amb_toml_parse(&reader->scratch, text != NULL ? text : "", length, &fault);
    if (root == NULL) {
        amb_note(reader, fault.status, fault.place, "%s", fault.message);
    }
    return root;
}

static int compare_findings(const void *first, const void *second) {
    const struct noted_finding *a = first;
    const struct noted_finding *b = second;
    int order = place_before(b->place, a->place) - place_before(a->place, b->place);
    return order != 0 ? order : (a->order > b->order) - (a->order < b->order);
}

static void report_finding(const struct reader *reader, const struct noted_finding *noted, bool *failed,
                           amble_error *error) {
    amble_finding finding = {reader->path, noted->message, noted->place.line, noted->place.column,
                             noted->status == AMBLE_OK};
    if (reader->options.report != NULL) {
        reader->options.report(reader->options.report_user, &finding);
    }
    if (finding.warning || *failed) {
        return;
    }
    *failed = true;
    if (finding.line == 0) {
        amb_fail(error, noted->status, "%s: %s", finding.file, finding.message);
    } else {
        amb_fail(error, noted->status, "%s:%u:%u: %s", finding.file, (unsigned)finding.line, (unsigned)finding.column,
                 finding.message);
    }
}

bool amb_reader_close(struct reader *reader, amble_error *error) {
    bool failed = false;
    if (reader->scratch.exhausted || (reader->kept != NULL && reader->kept->exhausted)) {
        report_finding(reader, &(struct noted_finding){.status = AMBLE_NO_MEMORY, .message = "out of memory"}, &failed,
                       error);
    } else if (reader->finding_count > 0) {
        qsort(reader->findings, reader->finding_count, sizeof *reader->findings, compare_findings);
        for (uint32_t i = 0; i < reader->finding_count; i++) {
            report_finding(reader, &reader->findings[i], &failed, error);
        }
        if (reader->finding_count == SCENE_MAX_FINDINGS && reader->fault_count > 0) {
            report_finding(
                reader,
                &(struct noted_finding){.status = AMBLE_INVALID, .message = "there may be more findings than these"},
                &failed, error);
        }
    }
    amb_arena_release(reader->scratch);
    return !failed;
}
