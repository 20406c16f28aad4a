# Reads the COM interfaces of the public headers, for the script that follows it on the command line. At the END,
# names[1..interface_count] are the interfaces, and expand_lists(bodies[i]) is the text of one.
#
# An interface is the text from DECLARE_INTERFACE_ to the next "};". It may name SOFT9_..._METHODS lists, which
# any of the headers may define, so everything is read before anything is printed.

function strip_comments(line,    kept, at) {
    kept = ""
    while (line != "") {
        at = index(line, in_comment ? "*/" : "/*")
        if (!in_comment)
            kept = kept (at ? substr(line, 1, at - 1) : line)
        if (!at)
            break
        line = substr(line, at + 2)
        in_comment = !in_comment
    }
    sub(/\/\/.*/, "", kept)
    return kept
}

function expand_lists(text,    name) {
    while (match(text, /SOFT9_[A-Z0-9_]+_METHODS/)) {
        name = substr(text, RSTART, RLENGTH)
        if (!(name in lists)) {
            print "interfaces.awk: no public header defines " name > "/dev/stderr"
            exit 1
        }
        text = substr(text, 1, RSTART - 1) lists[name] substr(text, RSTART + RLENGTH)
    }
    return text
}

{
    line = continued strip_comments($0)
    continued = ""
    if (sub(/\\$/, " ", line)) {
        continued = line
        next
    }
    if (match(line, /^# *define +SOFT9_[A-Z0-9_]+_METHODS/)) {
        name = substr(line, 1, RLENGTH)
        sub(/.* /, "", name)
        lists[name] = substr(line, RLENGTH + 1)
    } else if (match(line, /^DECLARE_INTERFACE_? *\( *[A-Za-z0-9_]+/)) {
        name = substr(line, 1, RLENGTH)
        sub(/.*\( */, "", name)
        names[++interface_count] = name
        in_interface = 1
    }
    if (in_interface)
        bodies[interface_count] = bodies[interface_count] " " line
    if (line ~ /} *;/)
        in_interface = 0
}
