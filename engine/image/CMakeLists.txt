pkg_check_modules(IMAGE_FILES REQUIRED IMPORTED_TARGET GLOBAL libdeflate libexif)
hr_library(hr_image hr_base PkgConfig::STB PkgConfig::IMAGE_FILES)

# stb's JPEG writer shifts bits out of the top of an int.
set_source_files_properties(save.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=shift-base)
