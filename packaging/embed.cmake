# Writes files as a table for base/embedded.h:
#   cmake -DOUTPUT=FILE -DTABLE=NAME -DFOLDER=FOLDER "-DFILES=a.txt;b/c.txt" -P embed.cmake
set(arrays "")
set(rows "")
foreach(name IN LISTS FILES)
  string(MAKE_C_IDENTIFIER ${name} array)
  file(READ ${FOLDER}/${name} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
  string(APPEND rows "  {\"${name}\", (const char *)${array}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/embedded.h\"\n${arrays}"
     "const wh_embedded_t ${TABLE}[] = {\n${rows}  {0}};\n")
