target_sources(pinion PRIVATE assets.c document.c font.c image.c project.c sound.c stb.c)
set_source_files_properties(stb.c TARGET_DIRECTORY pinion PROPERTIES COMPILE_OPTIONS "-w;-fno-sanitize=undefined")
pinion_depend(freetype2 harfbuzz sndfile stb)

find_path(PINION_FONT_FOLDER DejaVuSans.ttf PATHS /usr/share/fonts/truetype/dejavu /usr/share/fonts/TTF REQUIRED)
pinion_embed(pinion pni_default_font ${PINION_FONT_FOLDER} DejaVuSans.ttf)
