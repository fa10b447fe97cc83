## A column of ordinary and extreme values of a class.
function a = awkward_values (type)
  if (strncmp (type, "complex", 7))
    a = [3 * random_array([60 1], type); complex([0 1 -1 2 -2 0 0 0.5 1e-8], [0 0 0 0 0 2 -0.5 0 1e-8]).'];
  elseif (strcmp (type, "logical"))
    a = [true; false; true];
  elseif (any (strcmp (type, {"single", "double"})))
    a = cast ([0 -0 1 -1 2 -2 3 0.5 -0.5 1.5 2.5 0.1 0.3 1e-9 -1e-20 30 -30 700 1e10 2^53 2^63 -2^63 1e30 ...
               Inf -Inf NaN, 3 * randn(1, 20), 2 * rand(1, 20) - 1]', type);
    a = [a; realmax(type); realmin(type) / 8];
  else
    random_bits = typecast (randi ([0 255], 8 * 12, 1, "uint8"), type)(1:12);
    a = [cast([0 1 -1 2 -2 3 7 -7 10 100]', type); intmax(type) - [0; 1]; intmin(type) + [0; 1]; random_bits];
  endif
endfunction
