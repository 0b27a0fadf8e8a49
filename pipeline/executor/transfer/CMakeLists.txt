target_sources(tessera_executor PRIVATE
    bc/bc6h.cpp bc/bc7.cpp bc/palettes.cpp
    blit.cpp blocks.cpp clear.cpp copy.cpp image_memory.cpp memory.cpp memory_pool.cpp mipmaps.cpp)
