// XML, by Expat, which reads no entity from outside the file.
#include "scene/maps/document.h"

#include <expat.h>
#include <glib.h>

struct xml_reader {
    struct tree_builder *builder;
    XML_Parser parser;
    GString *text; // Since the last tag.
    bool stopped;
};

static struct scene_place xml_place(XML_Parser parser) {
    return (struct scene_place){(uint32_t)XML_GetCurrentLineNumber(parser),
                                (uint32_t)XML_GetCurrentColumnNumber(parser) + 1};
}

static void go_on_if(struct xml_reader *xml, bool good) {
    g_string_truncate(xml->text, 0);
    if (!good && !xml->stopped) {
        xml->stopped = true;
        XML_StopParser(xml->parser, XML_FALSE);
    }
}

static bool add_xml_text(struct xml_reader *xml, const char *key, const char *text) {
    return amb_tree_add(xml->builder, key,
                        (struct node){.type = NODE_TEXT, .text = text, .place = xml_place(xml->parser)});
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes) {
    struct xml_reader *xml = user;
    struct node element = {.type = NODE_ELEMENT, .place = xml_place(xml->parser)};
    bool good = !xml->stopped && amb_tree_add(xml->builder, name, element);
    for (; good && *attributes != NULL; attributes += 2) {
        good = add_xml_text(xml, attributes[0], attributes[1]);
    }
    go_on_if(xml, good);
}

static void XMLCALL end_element(void *user, const char *name) {
    (void)name;
    struct xml_reader *xml = user;
    const char *text = g_strstrip(xml->text->str);
    go_on_if(xml, !xml->stopped && (text[0] == '\0' || add_xml_text(xml, "", text)) && amb_tree_close(xml->builder));
}

static void XMLCALL hear_text(void *user, const char *text, int length) {
    g_string_append_len(((struct xml_reader *)user)->text, text, length);
}

void amb_parse_xml(struct tree_builder *builder, const char *text, size_t length) {
    struct xml_reader xml = {builder, XML_ParserCreate(NULL), NULL, false};
    if (xml.parser == NULL) {
        amb_tree_refuse(builder, (struct scene_place){0, 0}, "out of memory");
        return;
    }
    xml.text = g_string_new("");
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, start_element, end_element);
    XML_SetCharacterDataHandler(xml.parser, hear_text);
    if (XML_Parse(xml.parser, text, (int)length, XML_TRUE) != XML_STATUS_OK) {
        char *message = g_strconcat("it is not XML: ", XML_ErrorString(XML_GetErrorCode(xml.parser)), NULL);
        amb_tree_refuse(builder, xml_place(xml.parser), message);
        g_free(message);
    }
    g_string_free(xml.text, TRUE);
    XML_ParserFree(xml.parser);
}
