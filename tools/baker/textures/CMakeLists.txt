hr_program(headroom-bake-textures baker hr_image PkgConfig::CGLM)
