function value = counter (name)
  value = getfield (ottava.stats (), name);
endfunction
