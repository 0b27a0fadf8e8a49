#include "pipeline/executor/kernels.hpp"

#include <tessera/simd/dispatch.hpp>

TESSERA_DECLARE_FOR_EACH_TARGET(const tessera::executor::Kernels, tessera_kernels);

namespace tessera::executor {

const Kernels& kernels_for(Isa isa) {
    static constexpr std::array<const Kernels*, isa_count> tables = TESSERA_ADDRESS_FOR_EACH_TARGET(tessera_kernels);
    return *tables[size_t(isa)];
}

}  // namespace tessera::executor
