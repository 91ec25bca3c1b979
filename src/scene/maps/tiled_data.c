// The cells of a Tiled layer, in each of the ways that they are stored.
#include "scene/maps/tiled.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

// Each reader returns how many bytes of cells there are, or more than `room` if they do not fit; or this.
#define DATA_DAMAGED SIZE_MAX

static size_t read_listed(struct map *map, const struct node *data, uint32_t *gids, size_t room) {
    const char *const *tags = TAGS("tile");
    bool xml = data->type == NODE_ELEMENT;
    struct node_walk walk = {data->items, data->items + data->count, xml ? tags : NULL};
    size_t used = 0;
    for (const struct node *cell; (cell = amb_node_next(map, &walk)) != NULL; used += sizeof *gids) {
        if (used < room) {
            *gids++ = amb_node_whole(map, xml ? amb_node_find(cell, "gid") : cell, UINT32_MAX);
        }
    }
    return used;
}

static size_t read_csv(const char *text, uint32_t *gids, size_t room) {
    size_t used = 0;
    for (char *end = NULL; *text != '\0'; text = end + (*end == ','), used += sizeof *gids) {
        uint64_t gid = g_ascii_strtoull(text, &end, 10);
        bool is_number = end != text && gid <= UINT32_MAX;
        end += strspn(end, " \t\r\n");
        if (!is_number || (*end != ',' && *end != '\0')) {
            return DATA_DAMAGED;
        }
        if (used < room) {
            *gids++ = (uint32_t)gid;
        }
    }
    return used;
}

static size_t inflate_cells(const uint8_t *bytes, size_t length, void *cells, size_t room) {
    const int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream = {.next_in = (Bytef *)bytes, .avail_in = (uInt)length, .next_out = cells, .avail_out = (uInt)room};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
        return DATA_DAMAGED;
    }
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    return status == Z_STREAM_END ? stream.total_out : DATA_DAMAGED;
}

static size_t read_base64(struct map *map, const struct node *about, const char *text, uint32_t *gids, size_t room) {
    const char *compression = amb_node_text(map, about, "compression");
    gsize length = 0;
    uint8_t *bytes = g_base64_decode(text, &length);
    size_t used = DATA_DAMAGED;
    if (compression[0] == '\0') {
        used = length;
        memcpy(gids, bytes, MIN(length, room));
    } else if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) {
        used = inflate_cells(bytes, length, gids, room);
    } else if (strcmp(compression, "zstd") == 0) {
        used = ZSTD_decompress(gids, room, bytes, length);
        used = ZSTD_isError(used) ? DATA_DAMAGED : used;
    } else {
        amb_map_unsupported(map, about, "the compression \"%.100s\" is not read; use zlib, gzip or zstd", compression);
    }
    g_free(bytes);
    for (size_t i = 0; used == room && i < room / sizeof *gids; i++) {
        gids[i] = GUINT32_FROM_LE(gids[i]);
    }
    return used;
}

void amb_read_tiled_data(struct map *map, const struct node *layer, const struct node *chunk, uint32_t *gids,
                         size_t count) {
    bool xml = layer->type == NODE_ELEMENT;
    const struct node *about = xml ? amb_node_needed(map, layer, "data") : layer;
    const struct node *data = xml && chunk != layer ? chunk : amb_node_needed(map, chunk, "data");
    if (about == NULL || data == NULL) {
        return;
    }
    const char *encoding = amb_node_text(map, about, "encoding");
    const char *text = data->type == NODE_TEXT ? data->text : amb_node_text(map, data, "");
    size_t room = count * sizeof *gids;
    size_t used = 0;
    if (data->type == NODE_LIST || (data->type == NODE_ELEMENT && encoding[0] == '\0')) {
        used = read_listed(map, data, gids, room);
    } else if (strcmp(encoding, "csv") == 0) {
        used = read_csv(text, gids, room);
    } else if (strcmp(encoding, "base64") == 0) {
        used = read_base64(map, about, text, gids, room);
    } else {
        amb_map_unsupported(map, about, "the encoding \"%.100s\" is not read; use csv or base64", encoding);
    }
    const char *name = amb_node_text(map, layer, "name");
    if (used == DATA_DAMAGED) {
        amb_map_refuse(map, data, "the data of layer \"%.100s\" is damaged, or is more than %zu cells", name, count);
    } else if (used != room) {
        amb_map_refuse(map, data, "the data of layer \"%.100s\" has %g cells, where its size needs %zu", name,
                       (double)used / sizeof *gids, count);
    }
}
