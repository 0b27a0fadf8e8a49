#include "pipeline/api/objects/query_set.hpp"

namespace tessera {

detail::QuerySetObject::QuerySetObject(Id its_device, uint32_t count, std::string its_label)
    : Object(noun, its_device, std::move(its_label)) {
    if (count > most_queries) {
        refuse("{}: count is {}, but the limit is {}; use several sets", *this, count, most_queries);
    }
    results.resize(count);
}

uint32_t QuerySet::count() const { return uint32_t(detail::object_of(*this, "QuerySet::count").results.size()); }

}  // namespace tessera
