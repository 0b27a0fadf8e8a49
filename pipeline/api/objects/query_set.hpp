#pragma once

#include <vector>

#include "pipeline/api/objects/object.hpp"

namespace tessera::detail {

struct QuerySetObject : Object {
    static constexpr std::string_view noun = "query set";
    static constexpr uint32_t most_queries = 1U << 20;

    QuerySetObject(Id its_device, uint32_t count, std::string its_label);

    std::vector<uint64_t> results;
};

}  // namespace tessera::detail
