function types = all_types ()
  types = {"double", "single", "complex double", "complex single", "logical", "int8", "int16", ...
           "int32", "int64", "uint8", "uint16", "uint32", "uint64"};
endfunction
