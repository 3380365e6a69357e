# Finds the libraries that whittle needs, or says all at once what to install.

# Each is pkg-config's name, and then the package of Debian and Ubuntu.
set(linked_libraries
    libpcre2-8=libpcre2-dev jansson=libjansson-dev libxxhash=libxxhash-dev libgit2=libgit2-dev
    libcurl=libcurl4-openssl-dev libarchive=libarchive-dev libcmark-gfm=libcmark-gfm-dev
    sqlite3=libsqlite3-dev)
# Only its header is used here: oracle/eval/blas.c loads the library when it is needed.
set(loaded_library openblas=libopenblas-pthread-dev)

set(missing "")
find_program(USUAL_COMPILER NAMES cc gcc clang)
if(CMAKE_C_COMPILER OR DEFINED ENV{CC} OR USUAL_COMPILER)
  enable_language(C)
else()
  list(APPEND missing "a C compiler=build-essential")
endif()
find_package(PkgConfig QUIET)
if(NOT PKG_CONFIG_FOUND)
  list(APPEND missing pkg-config=pkg-config)
endif()
foreach(library IN LISTS linked_libraries loaded_library)
  string(REGEX REPLACE "=.*" "" module ${library})
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(HAS_${module} QUIET ${module})
  endif()
  if(NOT HAS_${module}_FOUND)
    list(APPEND missing ${library})
  endif()
endforeach()

if(missing)
  list(TRANSFORM missing REPLACE "=.*" "" OUTPUT_VARIABLE names)
  list(TRANSFORM missing REPLACE ".*=" "" OUTPUT_VARIABLE packages)
  list(JOIN names ", " names)
  list(JOIN packages " " packages)
  message(FATAL_ERROR "whittle cannot be built without ${names}. On Debian or Ubuntu, run:\n"
                      "  sudo apt-get install ${packages}\n")
endif()

list(TRANSFORM linked_libraries REPLACE "=.*" "" OUTPUT_VARIABLE modules)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET ${modules})
pkg_check_modules(OPENBLAS REQUIRED openblas)

# cmark-gfm's entry also names its extensions, which whittle does not use and Debian packages apart.
list(FILTER LIBRARIES_LINK_LIBRARIES EXCLUDE REGEX cmark-gfm-extensions)
set_property(TARGET PkgConfig::LIBRARIES PROPERTY INTERFACE_LINK_LIBRARIES ${LIBRARIES_LINK_LIBRARIES})
