# What `cmake --install` installs and where, and what a wheel holds besides.
include(GNUInstallDirs)

set(library_place ../libexec/whittle)
if(SKBUILD)
  # pip unpacks these two folders into PREFIX/bin and PREFIX.
  set(programs ${SKBUILD_SCRIPTS_DIR})
  set(data ${SKBUILD_DATA_DIR}/share)
  set(manuals ${data}/man)
  set(data_place ../share/whittle)
  set(own_libraries ${SKBUILD_DATA_DIR}/libexec/whittle)
else()
  set(programs ${CMAKE_INSTALL_BINDIR})
  set(data ${CMAKE_INSTALL_DATADIR})
  set(manuals ${CMAKE_INSTALL_MANDIR})
  set(own_libraries ${CMAKE_INSTALL_BINDIR}/${library_place})
  file(RELATIVE_PATH data_place ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/whittle)
endif()
set_property(SOURCE runners/installation.c APPEND PROPERTY COMPILE_DEFINITIONS
             WH_DATA_PLACE="${data_place}" WH_LIBRARY_PLACE="${library_place}")

install(TARGETS whittle whittle-worker DESTINATION ${programs})
install(DIRECTORY minimized DESTINATION ${data}/whittle)
if(TARGET amdhip64)
  install(TARGETS amdhip64 DESTINATION ${own_libraries}/emulator)
  list(GET LLVM_DISASSEMBLER 0 llvm_archive)
endif()

# Installs what `whittle WORDS...` prints, so that it cannot drift from the program's options.
function(install_printed name folder)
  set(file ${PROJECT_BINARY_DIR}/printed/${name})
  add_custom_command(
    OUTPUT ${file}
    COMMAND ${CMAKE_COMMAND} -E make_directory printed
    COMMAND whittle ${ARGN} > ${file}
    DEPENDS whittle
    VERBATIM)
  add_custom_target(print-${name} ALL DEPENDS ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

install_printed(whittle.1 ${manuals}/man1 manual)
install_printed(whittle ${data}/bash-completion/completions completion bash)
install_printed(_whittle ${data}/zsh/site-functions completion zsh)
install_printed(whittle.fish ${data}/fish/vendor_completions.d completion fish)

if(NOT SKBUILD)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
  set_target_properties(whittle PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  return()
endif()

# Unlike a RUNPATH, an RPATH also serves the libraries' own needs, so they are shipped unchanged.
# Unlike LD_LIBRARY_PATH, it does not reach the programs that whittle starts. whittle-worker has
# none, so IREE's compiler gets the system's libraries there too.
set_target_properties(whittle PROPERTIES INSTALL_RPATH "$ORIGIN/${library_place}"
                                         INSTALL_RPATH_USE_LINK_PATH OFF)
target_link_options(whittle PRIVATE LINKER:--disable-new-dtags)

find_library(OPENBLAS_FILE libopenblas.so.0 HINTS ${OPENBLAS_LIBRARY_DIRS} REQUIRED)
set(bundle ${PROJECT_BINARY_DIR}/bundle)
add_custom_command(
  OUTPUT ${bundle}/libraries.txt
  COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/bundle.py ${bundle}
          $<TARGET_FILE:whittle> ${OPENBLAS_FILE} ${llvm_archive}
  DEPENDS whittle ${CMAKE_CURRENT_LIST_DIR}/bundle.py
  VERBATIM)
add_custom_target(bundle-libraries ALL DEPENDS ${bundle}/libraries.txt)
install(DIRECTORY ${bundle}/libraries/ DESTINATION ${own_libraries})
install(DIRECTORY ${bundle}/licenses/ DESTINATION ${SKBUILD_METADATA_DIR}/licenses/bundled)
install(FILES ${bundle}/libraries.txt DESTINATION ${data}/whittle)
