# libpng makes the test images, and says what the pixels of any PNG should be.
pkg_check_modules(libpng REQUIRED QUIET IMPORTED_TARGET libpng)
target_link_libraries(assets_image PRIVATE PkgConfig::libpng)
target_include_directories(assets_image SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
target_sources(assets_image PRIVATE assets/own_stb.c)
set_source_files_properties(assets/own_stb.c PROPERTIES COMPILE_OPTIONS "-w;-fno-sanitize=undefined")
target_compile_definitions(assets_layout PRIVATE FONT_FOLDER="${PINION_FONT_FOLDER}")
