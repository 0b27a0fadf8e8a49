#include "pipeline/api/isa_choice.hpp"

#include <algorithm>
#include <cstdlib>

#include "pipeline/api/message.hpp"

namespace tessera::detail {

namespace {

std::string list_of(const std::vector<Isa>& isas) {
    std::string names;
    for (const Isa isa : isas) names.append(names.empty() ? "" : ", ").append(isa_name(isa));
    return names;
}

}  // namespace

Isa choose_isa(std::optional<Isa> wanted) {
    const std::vector<Isa> supported = supported_isas();
    const std::string_view source = wanted ? "the device's isa" : "TESSERA_ISA";
    if (!wanted) {
        const char* name = std::getenv("TESSERA_ISA");
        if (name == nullptr || *name == '\0') return supported.back();
        wanted = parse_isa(name);
        if (!wanted) {
            throw Error(message("TESSERA_ISA is {}, which is not an instruction set; unset it, or use one of: {}",
                                quote(name), list_of(supported)));
        }
    }
    check_enum("device", "isa", *wanted, Isa(isa_count - 1));
    if (std::ranges::count(supported, *wanted) == 0) {
        throw Error(message("{} is {}, which this CPU or this build lacks; unset it, or use one of: {}", source,
                            isa_name(*wanted), list_of(supported)));
    }
    return *wanted;
}

}  // namespace tessera::detail
