# The emulated AMD GPU: a libamdhip64.so for IREE's runtime to load, which needs only glibc.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
set(borrowed base/arena.c base/error.c base/text.c ir/data/element.c)
list(TRANSFORM borrowed PREPEND ${PROJECT_SOURCE_DIR}/)

function(add_emulator name kind)
  add_library(${name} ${kind} ${ARGN})
  target_include_directories(${name} SYSTEM PRIVATE ${LLVM_INCLUDE_FOLDER})
  # The formulas say where an FMA is meant. The rest lets their loops vectorize.
  target_compile_options(${name} PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math
                         -ftree-vectorize)
  # Only GCC knows this flag, and clang-tidy reads the commands of a debug build.
  if(CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
    target_compile_options(${name} PRIVATE -fvect-cost-model=dynamic)
  endif()
  target_link_libraries(${name} PUBLIC ${LLVM_DISASSEMBLER} -l:libstdc++.a m pthread ${CMAKE_DL_LIBS})
  target_link_options(${name} PUBLIC LINKER:--gc-sections)
endfunction()

# It has a folder to itself, since that goes on LD_LIBRARY_PATH. A stock runtime has no sanitizer.
add_emulator(amdhip64 MODULE ${sources} ${borrowed})
# clang-tidy misjudges a file that has two compile commands, so this target exports none.
set_target_properties(amdhip64 PROPERTIES C_VISIBILITY_PRESET hidden EXPORT_COMPILE_COMMANDS OFF
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/emulator)
target_compile_options(amdhip64 PRIVATE -fno-sanitize=all -ffunction-sections -fdata-sections)
# IREE unloads it and loads it again, which LLVM's globals do not survive.
target_link_options(amdhip64 PRIVATE -fno-sanitize=all -static-libgcc
                    LINKER:--exclude-libs=ALL,-z,defs,-z,nodelete)
add_dependencies(whittle amdhip64)

# For the tests' own programs, with any sanitizer.
if(WHITTLE_TESTS)
  add_emulator(whittle-emulator OBJECT ${sources})
  # LLVM's unused code calls these. The linker objects when only another library brings them in.
  target_link_libraries(whittle-emulator PUBLIC -l:libz.so.1 -l:libzstd.so.1)
  if(WHITTLE_SANITIZE)
    target_compile_options(whittle-emulator PRIVATE -O1)
  endif()
endif()
