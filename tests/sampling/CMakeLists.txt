tessera_add_test(sampling
    SOURCES cases.cpp reference.cpp test_image.cpp
            downsample_test.cpp exactness_test.cpp rules_test.cpp specification_test.cpp writes_test.cpp
    LIBRARIES tessera_executor tessera_test_support)
