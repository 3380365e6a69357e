# Finds LLVM's AMDGPU disassembler, as static libraries, for the emulated GPU. Without it, whittle
# builds and can do all but emulate. -DLLVM_CONFIG=PROGRAM chooses an LLVM.

set(least_llvm 19)
find_program(LLVM_CONFIG NAMES llvm-config-23 llvm-config-22 llvm-config-21 llvm-config-20
                               llvm-config-19 llvm-config)

function(ask_llvm variable)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

ask_llvm(llvm_version --version)
if(llvm_version VERSION_GREATER_EQUAL least_llvm)
  ask_llvm(LLVM_INCLUDE_FOLDER --includedir)
  ask_llvm(LLVM_DISASSEMBLER --link-static --libfiles amdgpudisassembler mcdisassembler)
  separate_arguments(LLVM_DISASSEMBLER)
endif()

if(NOT LLVM_DISASSEMBLER)
  unset(LLVM_CONFIG CACHE)
  message(WARNING "There is no LLVM ${least_llvm} or later with static libraries, so this whittle "
                  "will have no emulated AMD GPU. On Debian or Ubuntu, install llvm-22-dev, or the "
                  "newest llvm-N-dev there is.")
endif()
