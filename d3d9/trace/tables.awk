# Prints the tables of trace.h and names.h from the public headers, once lib/interfaces.awk has read them: a vtable for
# each interface that wraps every method, and the name of every enumerator, flag and result.

function trim(text) {
    gsub(/^ +| +$/, "", text)
    return text
}

function add_constant(group, name) {
    constants = constants sprintf("    {\"%s\", \"%s\", (uint32_t)%s},\n", group, name, name)
}

# The wrapper for one declaration, such as "STDMETHOD_(ULONG, AddRef)(THIS) PURE". Returns its line of the vtable.
function print_wrapper(interface, declaration,    method, result, count, parameters, i, name, type, formals, call, list) {
    if (!match(declaration, /STDMETHOD_? *\([^)]*\)/))
        return ""
    method = substr(declaration, RSTART, RLENGTH - 1)
    declaration = substr(declaration, RSTART + RLENGTH)
    sub(/.*\(/, "", method)
    result = split(method, parameters, ",") == 2 ? parameters[1] : "HRESULT"
    sub(/.*, */, "", method)
    gsub(/\(THIS_?|\)|struct /, "", declaration)

    count = split(trim(declaration), parameters, ",")
    formals = call = list = ""
    for (i = 1; i <= count; i++) {
        match(parameters[i], /[a-z_0-9]+$/)
        name = substr(parameters[i], RSTART)
        type = trim(substr(parameters[i], 1, RSTART - 1))
        formals = formals ", " trim(parameters[i])
        call = call ", " name
        list = list sprintf("{\"%s\", \"%s\", &%s}, ", type, name, name)
    }

    printf "static %s WINAPI traced_%s_%s(%s *This%s)\n{\n", result, interface, method, interface, formals
    printf "    const TraceCall traced = trace_begin(This, \"%s\");\n", method
    call = sprintf("((const %sVtbl *)traced.class->vtable)->%s(This%s);", interface, method, call)
    print result == "void" ? "    " call : "    const " result " returned = " call
    printf "    trace_end(&traced, (const TraceValue[]){%s{0}}, ", list
    print result == "void" ? "(TraceValue){0});" : "(TraceValue){\"" result "\", \"\", &returned});\n    return returned;"
    print "}\n"
    return sprintf("    traced_%s_%s,\n", interface, method)
}

/^typedef enum/ {
    enumeration = $3
    sub(/^_/, "", enumeration)
}
enumeration != "" {
    for (i = 1; i < NF; i++)
        if ($i ~ /^D3D/ && $i !~ /FORCE_DWORD/ && $(i + 1) == "=")
            add_constant(enumeration, $i)
    if ($0 ~ /}/)
        enumeration = ""
}
/^#define D3D(USAGE|LOCK|CLEAR|CREATE|PRESENT|PRESENTFLAG|ISSUE|GETDATA|TA|FVF)_[A-Z0-9_]+ / &&
    $2 !~ /MASK|SHIFT|RESERVED|TEXTUREFORMAT|_RATE_|_MAX/ {
    add_constant($2 ~ /_INTERVAL_/ ? "D3DPRESENT_INTERVAL" : substr($2, 1, index($2, "_") - 1), $2)
}
/^#define [A-Z0-9_]+ MAKE_D3D/ {
    add_constant("HRESULT", $2)
}
/^DECLARE_INTERFACE_/ {
    base = $2
    sub(/\)/, "", base)
    is_extended[base] = 1
}

END {
    print "/* Generated from the public headers by d3d9/trace/tables.awk. */"
    print "#include \"d3d9/trace/names.h\"\n#include \"d3d9/trace/trace.h\"\n"
    for (i = 1; i <= interface_count; i++) {
        if (names[i] in is_extended)
            continue
        count = split(expand_lists(bodies[i]), declarations, "PURE")
        slots = ""
        for (j = 1; j <= count; j++)
            slots = slots print_wrapper(names[i], declarations[j])
        printf "static const %sVtbl traced_%s = {\n%s};\n\n", names[i], names[i], slots
        vtables = vtables sprintf("    {\"%s\", &traced_%s},\n", names[i], names[i])
    }
    printf "const TraceInterface trace_interfaces[] = {\n%s    {0},\n};\n\n", vtables

    count = split("D3D_OK S_FALSE E_FAIL E_INVALIDARG E_NOINTERFACE E_NOTIMPL E_OUTOFMEMORY E_POINTER", results, " ")
    for (i = 1; i <= count; i++)
        add_constant("HRESULT", results[i])
    printf "const NamedConstant named_constants[] = {\n%s    {0},\n};\n", constants
}
