hr_program(headroom-bake-sprites baker)
