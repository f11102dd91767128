hr_tests(game_profile)
