target_sources(tessera_executor PRIVATE
    blit.cpp clear.cpp copy.cpp image_memory.cpp memory.cpp memory_pool.cpp mipmaps.cpp rectangle.cpp)
