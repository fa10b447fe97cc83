## Convolution past 2^31 elements. Needs 11 GB on the host.

%!testif ; nthargout (2, @memory).PhysicalMemory.Available > 14e9
%! a = zeros (2^16, 2^15 + 8, "uint8");
%! corner = randi (9, 50, 20);
%! a(end-49:end, end-19:end) = corner;
%! c = cudaconv (a, single (magic (3)));
%! assert (c(end-49:end, end-19:end), single (conv2 (corner, magic (3), "same")));
%! assert (nnz (c), 51 * 21);
%! clear c;
%! c = cudaconv (a(:), single ([1; 2; 3]));
%! assert (c(end-49:end), single (conv2 (corner(:, end), [1; 2; 3], "same")));
