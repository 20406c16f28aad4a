# Reads the public headers and prints the IFoo_Method(p, ...) macro of every method of every COM interface.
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
            print "call_macros.awk: no public header defines " name > "/dev/stderr"
            exit 1
        }
        text = substr(text, 1, RSTART - 1) lists[name] substr(text, RSTART + RLENGTH)
    }
    return text
}

# The macro for one declaration, such as "STDMETHOD_(ULONG, AddRef)(THIS) PURE".
function print_method(interface, declaration, in_cpp,    name, parameters, count, arguments, i) {
    if (!match(declaration, /STDMETHOD_? *\([^)]*\)/))
        return
    name = substr(declaration, RSTART, RLENGTH - 1)
    parameters = substr(declaration, RSTART + RLENGTH)
    sub(/.*[(,] */, "", name)
    count = parameters ~ /THIS_/ ? 1 + gsub(/,/, ",", parameters) : 0
    arguments = ""
    for (i = 1; i <= count; i++)
        arguments = arguments ", a" i
    printf "#define %s_%s(p%s) ", interface, name, arguments
    if (in_cpp)
        printf "(p)->%s(%s)\n", name, substr(arguments, 3)
    else
        printf "(p)->lpVtbl->%s(p%s)\n", name, arguments
}

function print_interfaces(in_cpp,    i, j, count, declarations) {
    for (i = 1; i <= interface_count; i++) {
        print "#ifndef " names[i] "_QueryInterface"
        count = split(expand_lists(bodies[i]), declarations, "PURE")
        for (j = 1; j <= count; j++)
            print_method(names[i], declarations[j], in_cpp)
        print "#endif"
    }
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

END {
    print "/* The call macros of every interface, generated from the other headers. */"
    print "#pragma once"
    print "#if defined(__cplusplus) && !defined(CINTERFACE)"
    print_interfaces(1)
    print "#else"
    print_interfaces(0)
    print "#endif"
}
