# Turns clang's dump of the public declarations into facts. A field's number and type fix its place.
function name_before_type(head, words) {
    head = substr($0, 1, index($0, " '") - 1)
    return words[split(head, words, " ")]
}

function type(parts) {
    split($0, parts, "'")
    return parts[2]
}

# Only a struct that starts with its size, or that the library alone makes, may gain fields.
function close_record() {
    if (fields > 0 && !growing && record != "amble_field" && record != "amble_finding") {
        print "struct", record, "ends after", fields, "fields"
    }
    fields = 0
}

/^Dumping / { close_record(); constant = "" }
/^(CXX)?RecordDecl .* definition$/ { record = $(NF - 1) }
/^[|`]-FieldDecl / {
    growing = fields == 0 ? name_before_type() == "size" : growing
    fields++
    if (name_before_type() !~ /^padding/) {
        printf "field %s %02d %s: %s\n", record, fields, name_before_type(), type()
    }
}
/^FunctionDecl / { print ($NF == "inline" ? "inline" : "function"), name_before_type(), type() }
/^(Typedef|TypeAlias)Decl / { print "type", name_before_type(), type() }
/^EnumConstantDecl / { constant = name_before_type() }
/value: Int / && constant != "" { print "constant", constant, $NF }
END { close_record() }
