function shapes = awkward_shapes ()
  shapes = {[0 0], [0 3], [3 0], [1 1], [1 7], [7 1], [5 3], [1 1 5], [3 1 2 5], [2 0 3], [2 3 2 1 2 2]};
endfunction
