foreach(directory support base font raster shape layout atlas draw)
    add_subdirectory(${directory})
endforeach()
