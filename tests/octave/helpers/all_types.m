## OTTAVA_TEST_TYPE picks one by number, so that several processes can share out a GPU's compiling.
function types = all_types ()
  types = {"double", "single", "complex double", "complex single", "logical", "int8", "int16", ...
           "int32", "int64", "uint8", "uint16", "uint32", "uint64"};
  if (! isempty (getenv ("OTTAVA_TEST_TYPE")))
    types = types(str2double (getenv ("OTTAVA_TEST_TYPE")));
  endif
endfunction
