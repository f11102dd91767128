hr_tests(hr_pacing)
