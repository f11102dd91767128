hr_library(hr_base Threads::Threads m)
