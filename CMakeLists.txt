cmake_minimum_required(VERSION 3.18)
project(whittle VERSION 0.1.0 LANGUAGES NONE)

option(WHITTLE_WERROR "Treat compiler warnings as errors" OFF)
option(WHITTLE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(WHITTLE_TESTS "Build the unit tests" OFF)
option(WHITTLE_FUZZ "Build the fuzzers with Clang's libFuzzer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(packaging/libraries.cmake)
include(packaging/llvm.cmake)

include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${OPENBLAS_INCLUDE_DIRS})
add_compile_definitions(_GNU_SOURCE WH_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes
                    -Wno-missing-field-initializers $<$<BOOL:${WHITTLE_WERROR}>:-Werror>)
if(WHITTLE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(WHITTLE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# The worker shares its process with LLVM, so it links only libc.
file(GLOB worker_sources CONFIGURE_DEPENDS runners/compile/worker/*.c)
add_executable(whittle-worker ${worker_sources})
target_link_libraries(whittle-worker PRIVATE ${CMAKE_DL_LIBS})

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS
     base/*.c ir/*.c runners/*.c cases/*.c oracle/*.c reducer/*.c bisect/*.c corpus/*.c study/*.c
     triage/*.c suite/*.c fuzz/*.c)
list(FILTER core_sources EXCLUDE REGEX "/runners/(compile/worker|emulator)/[a-z_/]+\\.c$")

# Builds the files of `folder` that match the other arguments into the program.
function(embed table folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/${folder} ${ARGN})
  list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE files)
  add_custom_command(
    OUTPUT ${table}.c
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${table}.c -DTABLE=${table} "-DFILES=${names}"
            -DFOLDER=${PROJECT_SOURCE_DIR}/${folder} -P ${PROJECT_SOURCE_DIR}/packaging/embed.cmake
    DEPENDS packaging/embed.cmake ${files}
    VERBATIM)
endfunction()
embed(wh_site_embedded suite/site assets/* templates/*)
embed(wh_python_scripts runners/compile/scripts *.py)

add_library(whittle-core STATIC ${core_sources} wh_site_embedded.c wh_python_scripts.c)
set_source_files_properties(oracle/eval/apply.c oracle/eval/tensor.c PROPERTIES COMPILE_OPTIONS -O3)
target_link_libraries(whittle-core PUBLIC PkgConfig::LIBRARIES m pthread ${CMAKE_DL_LIBS})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(whittle ${cli_sources})
target_link_libraries(whittle PRIVATE whittle-core)
add_dependencies(whittle whittle-worker)

if(LLVM_DISASSEMBLER)
  add_subdirectory(runners/emulator)
endif()

include(packaging/install.cmake)

# In a build tree, whittle finds its corpus beside itself.
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/minimized ${PROJECT_BINARY_DIR}/minimized SYMBOLIC)
endif()

if(WHITTLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
