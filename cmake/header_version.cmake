# lanegl_header_version(RESULT HEADER MACRO) gives the number that the header defines MACRO as.
function(lanegl_header_version result header macro)
  file(STRINGS "${header}" line REGEX "define ${macro}")
  string(REGEX MATCH "[0-9]+" number "${line}")
  set(${result} ${number} PARENT_SCOPE)
endfunction()
