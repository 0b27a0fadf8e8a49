target_sources(tessera_executor PRIVATE copy.cpp image_memory.cpp memory.cpp memory_pool.cpp mipmaps.cpp)
