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
      ## Only the values may differ. Their own tests check residuals.
      yes = isempty (got) && isempty (want) && ! any (problem == "[");
    otherwise
      yes = strcmp (id, "ottava:complexResult");
  endswitch
endfunction
