foreach(directory theme document controls node_editor properties viewport tables spreadsheet outliner inspector lessons export window)
  add_subdirectory(${directory})
endforeach()
