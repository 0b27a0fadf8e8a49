/* For `ld -r --gc-sections`: keeps the list of shader variants (see tessera/shader/variants.hpp) and what it reaches. */
SECTIONS {
    .data.rel.ro.tessera_variants 0 : { tessera_variants = .; KEEP(*(*listed_shader_variant*)) }
    .eh_frame 0 : { KEEP(*(.eh_frame)) }
}
