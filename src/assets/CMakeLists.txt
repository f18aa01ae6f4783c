target_sources(pinion PRIVATE
    assets.c collect.c document.c drawing.c drawing_merge.c font.c gltf.c gltf_accessors.c gltf_clips.c
    gltf_file.cpp gltf_json.c gltf_materials.c gltf_meshes.c gltf_nodes.c gltf_sources.c image.c languages.c
    layout.c mesh.c model.c model_merge.c paragraph.c plurals.c project.c sandbox.c shader.c sheet.c sound.c
    sound_file.c stb.c stray.c string_table.c strings.c tile_grid.c tiled.c tiled_cells.c tiled_objects.c
    tiled_properties.c tiled_sets.c tiled_values.c tiled_xml.c timeline.c)
set_source_files_properties(stb.c TARGET_DIRECTORY pinion PROPERTIES COMPILE_OPTIONS "-w;-fno-sanitize=undefined")
pinion_depend(freetype2 harfbuzz fribidi libunibreak sndfile)
pinion_depend_on_headers(stb)

pinion_depend(expat libzstd zlib)

find_path(PINION_FONT_FOLDER DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu /usr/share/fonts/TTF REQUIRED)
pinion_embed(pinion pni_default_font ${PINION_FONT_FOLDER} DejaVuSans.ttf)

# The font's licence asks that its text go with every copy.
set(PINION_FONT_LICENSE /usr/share/doc/fonts-dejavu-core/copyright CACHE FILEPATH "The licence of DejaVu Sans")
if(NOT EXISTS ${PINION_FONT_LICENSE})
    message(FATAL_ERROR "${PINION_FONT_LICENSE} is missing; set PINION_FONT_LICENSE to the licence of DejaVu Sans")
endif()
cmake_path(GET PINION_FONT_LICENSE PARENT_PATH license_folder)
cmake_path(GET PINION_FONT_LICENSE FILENAME license_name)
pinion_embed(pinion pni_font_license ${license_folder} ${license_name})
pinion_depend(tinygltf)
