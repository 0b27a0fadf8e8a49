# cmake -DVERSION=... -DSOURCES=... -DOUTPUT=... -P fingerprint.cmake writes the definition of build_fingerprint.
foreach(source IN LISTS SOURCES)
    file(SHA256 ${source} hash)
    string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
file(WRITE ${OUTPUT} "#include \"pipeline/spirv/cache/fingerprint.hpp\"\n"
    "const char* const tessera::spirv::build_fingerprint = \"${VERSION} ${hash}\";\n")
