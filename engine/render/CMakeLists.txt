hr_library(hr_render hr_base hr_image PkgConfig::CGLM PkgConfig::STB)
