pkg_check_modules(IMAGE_FILES REQUIRED IMPORTED_TARGET GLOBAL libpng libjpeg lcms2 libdeflate libexif)
hr_library(hr_image hr_base $<BUILD_INTERFACE:Stb::headers> PkgConfig::IMAGE_FILES)

# -O2 leaves the filtering of PNG rows scalar.
set_source_files_properties(save.c PROPERTIES COMPILE_OPTIONS -O3)
