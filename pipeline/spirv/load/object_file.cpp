// The memory holds the object's sections, and then an Import for each symbol that it does not define.
#include "pipeline/spirv/load/object_file.hpp"

#include <elf.h>
#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <vector>

#include "pipeline/spirv/load/relocation.hpp"

namespace tessera::spirv {

namespace {

using Bytes = std::span<const uint8_t>;

Bytes bytes_at(Bytes whole, uint64_t offset, uint64_t size) {
    if (offset > whole.size() || size > whole.size() - offset) fail_to_link("it ends early");
    return whole.subspan(offset, size);
}

template <class Record>
std::vector<Record> records_in(Bytes bytes) {
    std::vector<Record> records(bytes.size() / sizeof(Record));
    std::copy_n(bytes.data(), records.size() * sizeof(Record), reinterpret_cast<uint8_t*>(records.data()));
    return records;
}

size_t align_up(size_t size, size_t alignment) { return alignment > 1 ? (size + alignment - 1) & -alignment : size; }

bool is_mapped(const Elf64_Shdr& section) { return (section.sh_flags & SHF_ALLOC) != 0; }
bool is_import(const Elf64_Sym& symbol) { return symbol.st_shndx == SHN_UNDEF && symbol.st_name != 0; }

/// Each section's sh_addr is its offset in the memory.
class ObjectFile {
public:
    explicit ObjectFile(Bytes bytes) : bytes_(bytes) {
        const auto header = records_in<Elf64_Ehdr>(bytes_at(bytes, 0, sizeof(Elf64_Ehdr))).at(0);
        machine_ = header.e_machine;
        sections_ = records_in<Elf64_Shdr>(bytes_at(bytes, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr)));
        for (Elf64_Shdr& section : sections_) {
            if (section.sh_type == SHT_SYMTAB) {
                symbols_ = records_in<Elf64_Sym>(contents(section));
                names_ = contents(sections_.at(section.sh_link));
            }
            if (!is_mapped(section)) continue;
            section.sh_addr = align_up(imports_start_, section.sh_addralign);
            imports_start_ = section.sh_addr + contents(section).size();
        }
        imports_start_ = align_up(imports_start_, alignof(Import));
    }

    [[nodiscard]] size_t memory_size() const {
        return imports_start_ + size_t(std::ranges::count_if(symbols_, is_import)) * sizeof(Import);
    }

    [[nodiscard]] size_t function_offset() const {
        const auto found = std::ranges::find_if(symbols_, [](const Elf64_Sym& symbol) {
            return ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && !is_import(symbol);
        });
        if (found == symbols_.end()) fail_to_link("it has no function");
        return offset_of(*found);
    }

    void link_into(uint8_t* memory, const Imports& imports) const {
        for (const Elf64_Shdr& section : sections_) {
            if (is_mapped(section)) std::ranges::copy(contents(section), memory + section.sh_addr);
        }
        const std::vector<Target> targets = place_symbols(memory, imports);
        for (const Elf64_Shdr& list : sections_) {
            if (list.sh_type != SHT_RELA || !is_mapped(sections_.at(list.sh_info))) continue;
            const Elf64_Shdr& patched = sections_[list.sh_info];
            for (const Elf64_Rela& relocation : records_in<Elf64_Rela>(contents(list))) {
                bytes_at(contents(patched), relocation.r_offset, sizeof(uint32_t));
                relocate(memory + patched.sh_addr + relocation.r_offset, ELF64_R_TYPE(relocation.r_info),
                         targets.at(ELF64_R_SYM(relocation.r_info)), relocation.r_addend);
            }
        }
    }

private:
    [[nodiscard]] Bytes contents(const Elf64_Shdr& section) const {
        return bytes_at(bytes_, section.sh_offset, section.sh_size);
    }
    [[nodiscard]] size_t offset_of(const Elf64_Sym& symbol) const {
        return symbol.st_shndx < sections_.size() ? sections_[symbol.st_shndx].sh_addr + symbol.st_value : 0;
    }
    [[nodiscard]] std::string name_of(const Elf64_Sym& symbol) const {
        const Bytes rest = bytes_at(names_, symbol.st_name, names_.size() - symbol.st_name);
        return {rest.begin(), std::ranges::find(rest, 0)};
    }

    std::vector<Target> place_symbols(uint8_t* memory, const Imports& imports) const {
        std::vector<Target> targets;
        uint8_t* next_import = memory + imports_start_;
        for (const Elf64_Sym& symbol : symbols_) {
            if (!is_import(symbol)) {
                targets.push_back({uintptr_t(memory + offset_of(symbol))});
                continue;
            }
            const Import import(machine_, imports(name_of(symbol)));
            if (import.address == nullptr) fail_to_link("the process has no " + name_of(symbol));
            std::memcpy(next_import, &import, sizeof import);
            targets.push_back({uintptr_t(next_import), uintptr_t(next_import + offsetof(Import, address))});
            next_import += sizeof import;
        }
        return targets;
    }

    Bytes bytes_, names_;
    uint16_t machine_ = 0;
    std::vector<Elf64_Shdr> sections_;
    std::vector<Elf64_Sym> symbols_;
    /// Not from 0, since callers built with clang's UndefinedBehaviorSanitizer read the bytes before a function.
    size_t imports_start_ = 64;
};

}  // namespace

std::shared_ptr<void> map_function(Bytes object, const Imports& imports) {
    const ObjectFile file(object);
    const size_t size = file.memory_size(), function = file.function_offset();
    void* const start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    const std::shared_ptr<char> memory(static_cast<char*>(start), [size](char* own) { munmap(own, size); });
    file.link_into(static_cast<uint8_t*>(start), imports);
    __builtin___clear_cache(memory.get(), memory.get() + size);
    if (mprotect(start, size, PROT_READ | PROT_EXEC) != 0) {
        fail_to_link("its memory cannot be made executable: " + std::generic_category().message(errno));
    }
    return {memory, memory.get() + function};
}

}  // namespace tessera::spirv
