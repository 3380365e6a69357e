# Writes the files of assets/ and templates/ as C arrays: cmake -DOUTPUT=FILE -P embed.cmake
file(GLOB names RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/assets/*
     ${CMAKE_CURRENT_LIST_DIR}/templates/*)
set(arrays "")
set(rows "")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER ${name} array)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${name} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
  string(APPEND rows "  {\"${name}\", (const char *)${array}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"suite/site/embedded.h\"\n${arrays}"
     "const wh_embedded_t wh_site_embedded[] = {\n${rows}  {0}};\n")
