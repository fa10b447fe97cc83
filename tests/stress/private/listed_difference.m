## Whether the manual says that the device differs from the host for this call. GOT and WANT are the
## two errors, or [].
function yes = listed_difference (name, inputs, got, want, problem)
  id = "";
  if (! isempty (got))
    id = got.identifier;
  endif
  switch (name)
    case "round"
      yes = isempty (got) && numel (inputs) > 1;
    case "ind2sub"
      yes = ! isempty (want) && any (strcmp (id, {"Octave:index-out-of-bounds", "Octave:invalid-index"}));
    case "filtfilt"
      yes = isempty (got) && isempty (want) && numel (inputs{2}) > 20;
    case "integral"
      yes = ! isempty (got) && isa (inputs{1}, "inline");
    case "logistic_regression"
      ## Its gradient at the optimum is nothing but rounding, of about 1e-12.
      yes = isempty (got) && isempty (want) && any (regexp (problem, 'is \S+e-1[1-9], not \S+e-1[1-9]'));
    case {"svd", "eig", "qr", "orth", "null", "polyfit", "bicgstab", "gmres", "tfqmr"}
      ## Only the values may differ, and the length of bicgstab's list of residuals. Their own
      ## tests check residuals.
      if (strcmp (name, "bicgstab"))
        problem = regexprep (problem, '\. double\[\d+ 1\], not double\[\d+ 1\]$', "");
      endif
      yes = isempty (got) && isempty (want) && ! any (problem == "[");
    case {"cond", "bicg", "cholcov", "barttest"}
      ## For a singular matrix, these depend on what rounding leaves in place of a zero.
      yes = strcmp (id, "ottava:complexResult");
      if (isempty (got) && isempty (want) && isfloat (inputs{1}) && ! any (problem == "["))
        matrix = full (inputs{1});
        if (strcmp (name, "barttest"))
          matrix = cov (matrix);
        endif
        yes = rank (matrix) < columns (matrix);
      endif
    otherwise
      yes = strcmp (id, "ottava:complexResult");
  endswitch
endfunction
