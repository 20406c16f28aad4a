# Prints the IFoo_Method(p, ...) macro of every method of every interface that interfaces.awk has read.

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

END {
    print "/* The call macros of every interface, generated from the other headers. */"
    print "#pragma once"
    print "#if defined(__cplusplus) && !defined(CINTERFACE)"
    print_interfaces(1)
    print "#else"
    print_interfaces(0)
    print "#endif"
}
