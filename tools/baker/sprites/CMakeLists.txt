hr_program(headroom-bake-sprites baker hr_image)
