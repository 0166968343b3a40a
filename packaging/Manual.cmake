# Writes the man page OUTPUT with the options and checks that LINTER lists.

execute_process(COMMAND ${LINTER} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${LINTER} --list-checks OUTPUT_VARIABLE CHECKS COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "^.*\nOPTIONS:\n" "" OPTIONS "${help}")
string(REGEX REPLACE "\n([A-Z][^\n]*):\n" "\n.SS \\1" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n +([-=][^\n]*[^ \n]) +- +" "\n.TP\n.B \\1\n\\\\&" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n+" "\n" OPTIONS "${OPTIONS}")
foreach(part OPTIONS CHECKS)
  string(STRIP "${${part}}" ${part})
  string(REPLACE "-" "\\-" ${part} "${${part}}")
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/thrust-tidy.1.in ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
