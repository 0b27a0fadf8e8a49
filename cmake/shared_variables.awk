# Reads the symbols that the shaders built for `isa` reach (see list_symbols in link_shaders.sh), and prints the
# variables that must be the plain build's. Fails if the shaders need something that the two builds cannot share.
BEGIN {
    FS = "\t"
    lanes = "tessera::" isa "::"
}

{
    symbol[NR] = $1
    letter[NR] = $2
    section[NR] = $3
    name[NR] = $4
    if (index($4, lanes "reflection::Entry<") == 1) entries = entries $4
}

function refuse(problem, cure) {
    print "error: tessera_shader_sources: " problem ".\n  " cure "." > "/dev/stderr"
    failed = 1
}

# DW.ref symbols are constant pointers that the unwinder reads.
function is_writable(i) {
    return section[i] ~ /^\.[lst]?(data|bss)/ && section[i] !~ /^\.data\.rel\.ro/ && symbol[i] !~ /^DW\.ref\./
}

# A static variable in a shader, or in a function of lanes, is of use to one build only, which initialises it itself.
function belongs_to_this_build(i,    owner) {
    if (symbol[i] !~ /^_Z(GV|GR)?Z/) return 0
    if (index(name[i], lanes)) return 1
    owner = name[i]
    sub(/^(guard variable|reference temporary #[0-9]+) for /, "", owner)
    while (match(owner, /.*::operator\(\)\(/)) {
        owner = substr(owner, 1, RLENGTH - length("::operator()("))
        if (index(entries, ", " owner ">::run(")) return 1
    }
    return 0
}

function check_variable(i) {
    if (letter[i] !~ /[bd]/ && !index(name[i], lanes)) {
        print symbol[i]
    } else if (symbol[i] ~ /^(_Z|__tls_guard)/ && symbol[i] !~ /^_ZGV/) {  # The rest are the compiler's own.
        refuse("a shader uses the variable '" name[i] "', of which its " isa " build would get a second copy",
               "Make it constexpr, pass it in a uniform, or give it external linkage: declare it (or the function " \
               "that holds it) inline, and neither static nor in an unnamed namespace")
    }
}

function is_file_local_type(i) {
    return symbol[i] ~ /^_ZTI/ && letter[i] ~ /[dr]/ && !index(name[i], lanes) && name[i] !~ /[{]lambda|[$]_[0-9]/
}

END {
    for (i = 1; i <= NR; ++i) {
        if (is_writable(i)) {
            if (!belongs_to_this_build(i)) check_variable(i)
        } else if (is_file_local_type(i)) {
            refuse("a shader uses the " name[i] ", which would be another type in its " isa " build",
                   "Declare the type outside any function or unnamed namespace, so that it can be caught")
        } else if (letter[i] == "U" && index(name[i], lanes)) {
            refuse("a shader uses '" name[i] "', which has no " isa " build",
                   "Define it in a header, or add its file to this target's tessera_shader_sources()")
        }
    }
    exit failed
}
