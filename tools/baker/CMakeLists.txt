add_library(baker STATIC)
hr_add_sources(baker command.c noise.c picture.c)
target_link_libraries(baker PUBLIC game_cli hr_image PkgConfig::CGLM)

add_subdirectory(sprites)
add_subdirectory(valley)
add_subdirectory(textures)
