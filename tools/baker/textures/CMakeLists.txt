hr_program(headroom-bake-textures baker)
