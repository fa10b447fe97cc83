## Values of both signs; TYPE is a class, or "complex single" or "complex double".
function a = random_array (dims, type)
  if (strncmp (type, "complex", 7))
    a = complex (random_array (dims, type(9:end)), random_array (dims, type(9:end)));
  elseif (strcmp (type, "logical"))
    a = rand (dims) < 0.5;
  elseif (any (strcmp (type, {"single", "double"})))
    a = cast (randn (dims), type);
  else
    a = cast (200 * rand (dims) - 100 * (type(1) != "u"), type);
  endif
endfunction
