#include "pipeline/api/objects/buffer.hpp"

namespace tessera {

namespace detail {

executor::Memory allocate_for(const Object& owner, uint64_t size, executor::MemoryPool* pool) {
    std::optional<executor::Memory> memory = pool != nullptr ? pool->take(size) : executor::Memory::allocate(size);
    if (!memory) throw Error(message("{}: out of memory: the system refused {} bytes", owner, size));
    return std::move(*memory);
}

BufferObject::BufferObject(Id its_device, const BufferDescriptor& descriptor,
                           std::shared_ptr<executor::MemoryPool> its_pool)
    : Object(noun, its_device, descriptor.label), usage(descriptor.usage), pool(std::move(its_pool)) {
    check_enum(*this, "usage", usage, every_usage);
    if (descriptor.size > limits::buffer_size) {
        refuse("{}: size is {} bytes, but the limit is {}; split the data among several buffers", *this,
               descriptor.size, limits::buffer_size);
    }
    memory = allocate_for(*this, descriptor.size, pool.get());
}

BufferObject::~BufferObject() {
    if (pool) pool->give_back(std::move(memory));
}

}  // namespace detail

uint64_t Buffer::size() const { return detail::object_of(*this, "Buffer::size").bytes().size(); }
BufferUsage Buffer::usage() const { return detail::object_of(*this, "Buffer::usage").usage; }
const std::string& Buffer::label() const { return detail::object_of(*this, "Buffer::label").label; }
BufferSlice Buffer::slice(uint64_t offset, uint64_t size) const { return {*this, offset, size}; }

}  // namespace tessera
