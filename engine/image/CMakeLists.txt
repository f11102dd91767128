hr_library(hr_image hr_base PkgConfig::STB)
