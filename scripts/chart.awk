# Draws the first table of docs/performance.md as SVG: each side's speed, as a multiple of PhysX's.
function text(x, y, anchor, words) {
    gsub(/&/, "\\&amp;", words)
    gsub(/</, "\\&lt;", words)
    printf "<text x=\"%.1f\" y=\"%d\" text-anchor=\"%s\">%s</text>\n", x, y, anchor, words
}

function bar(x, y, width, colour) {
    printf "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"9\" fill=\"%s\"/>\n", x, y, width, colour
}

BEGIN {
    FS = " *[|] *"
    split("#1769aa #7fb8e0 #5a9a3c #777777 #d98c3f", colours, " ")
    left = 90; top = 56; band = 65; sides = 5; peer = 3
}

/^[|]/ && !done { rows[count++] = $0 }
/^$/ && count { done = 1 }

END {
    height = top + (count - 2) * band
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"640\" height=\"%d\"", height
    print " font-family=\"sans-serif\" font-size=\"11\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>"
    text(left, 18, "start", "Speed as a multiple of PhysX's. Longer is faster.")
    for (row = 2; row < count; row++) {
        split(rows[row], cells)
        for (side = 1; side <= sides; side++) {
            if (cells[peer + 2] / cells[side + 2] > fastest) fastest = cells[peer + 2] / cells[side + 2]
        }
    }
    unit = 510 / fastest
    split(rows[0], cells)
    for (side = 1; side <= sides; side++) {
        bar(left + 105 * (side - 1), 30, 9, colours[side])
        text(left + 105 * (side - 1) + 14, 39, "start", cells[side + 2])
    }
    for (row = 2; row < count; row++) {
        split(rows[row], cells)
        y = top + (row - 2) * band
        text(left - 8, y + 31, "end", cells[2])
        for (side = 1; side <= sides; side++) {
            speed = cells[peer + 2] / cells[side + 2]
            bar(left, y + 11 * (side - 1), unit * speed, colours[side])
            text(left + unit * speed + 4, y + 11 * side - 2, "start", sprintf("%.1f", speed))
        }
    }
    print "</svg>"
}
