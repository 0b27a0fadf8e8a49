#include "pipeline/spirv/translate/translate.hpp"

#include "pipeline/spirv/translate/machine_code.hpp"
#include "pipeline/spirv/translate/missing_instructions.hpp"
#include "pipeline/spirv/translate/preparation.hpp"
#include "pipeline/spirv/translate/translator.hpp"

namespace tessera::spirv {

ObjectCode translate(const Translation& translation) {
    using namespace translator;
    require_room_for_llvm();
    const std::vector<uint32_t> words =
        prepare(translation.words, translation.source.constants, translation.variant.untyped_constants);
    const translator::Module module(words);
    const EntryPoint entry(module, translation.source);
    Interface interface(module, entry, translation);

    const Owned<LLVMContextRef, LLVMContextDispose> context(LLVMContextCreate());
    Knowledge knowledge;
    // Each attempt that fails knows more of the shader, and there is only so much to know.
    while (true) {
        Code code(context.get());
        Translator t(interface, knowledge, code);
        translate_entry_point(t);
        for (auto& [id, variable] : interface.variables) {
            if (t.misplaced.contains(&variable)) interface.move_to_memory(variable);
        }
        if (t.spoilt) continue;
        t.fibers.finish();
        if (translation.isa == Isa::Portable) call_for_missing_instructions(code, t.fibers);
        return {interface.shader, generate_machine_code(code, translation.isa)};
    }
}

}  // namespace tessera::spirv
