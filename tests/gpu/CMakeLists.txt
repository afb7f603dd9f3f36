winnow_test(test_gpu SOURCES main.c context.c strict_layer.c)

# These include the library's private headers, and so its table of OpenGL functions in place of the
# host's. A shared library hides what they call.
if(NOT BUILD_SHARED_LIBS)
    winnow_test(test_gpu_private SOURCES
        private_main.c binaries.c kernels.c launches.c pool.c readback.c)
    winnow_embed_sample(test_gpu_private version-1.wnpb)
    winnow_use_gl_table(test_gpu_private)
    target_include_directories(test_gpu_private PRIVATE
        ${PROJECT_SOURCE_DIR}/engine ${PROJECT_SOURCE_DIR})
    winnow_embed_shaders(test_gpu_private ROOT ${CMAKE_CURRENT_SOURCE_DIR} difference.comp)
endif()
