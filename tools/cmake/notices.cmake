# Gathers in HEADROOM_NOTICES the notices of what is compiled into the program, which must travel
# with it. They come from the packages that it is built from, named as Debian, Fedora and Arch do.
set(HEADROOM_NOTICES ${PROJECT_BINARY_DIR}/copyright)
file(WRITE ${HEADROOM_NOTICES} "Headroom contains the following works. These are their notices.\n")

function(hr_add_notice work)
  list(TRANSFORM ARGN PREPEND /usr/share/licenses/ OUTPUT_VARIABLE folders)
  find_file(HEADROOM_NOTICE_${work} NAMES copyright LICENSE COPYING OFL.txt NO_DEFAULT_PATH
            NO_CMAKE_FIND_ROOT_PATH PATHS /usr/share/doc/${ARGV1} ${folders}
            DOC "The copyright notice and licence of ${work}")
  if(HEADROOM_NOTICE_${work})
    file(READ ${HEADROOM_NOTICE_${work}} notice)
    file(APPEND ${HEADROOM_NOTICES} "\n==== ${work} ====\n\n${notice}")
  else()
    message(WARNING "Before you pass this build on, set HEADROOM_NOTICE_${work} to that licence")
  endif()
endfunction()
hr_add_notice(Lato fonts-lato lato-fonts ttf-lato)
hr_add_notice(cglm libcglm-dev cglm)
hr_add_notice(SIMDe libsimde-dev simde-devel simde)
hr_add_notice(stb libstb-dev stb-devel stb)
