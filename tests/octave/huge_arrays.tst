## The array language past 2^31 elements. Needs 7 GB on the device.

%!testif ; nthargout (2, @memory).PhysicalMemory.Available > 14e9
%! n = 2^31 + 2^17;
%! a = zeros (2^16, n / 2^16, "uint8", "gpuArray");
%! a(end-1:end) = [7 9];  a(gpuArray (n - 5)) = 3;
%! [peak, at] = max (a(:));
%! assert ({gather(peak), gather(at), gather(sum (a(:)))}, {uint8(9), n, 19});
%! assert (gather (find (a)), n - [5; 1; 0]);
%! assert (gather (a(gpuArray ([n, 1]))), uint8 ([9 0]));
%! assert (gather (any (a(2:end, :), 1)(end-1:end)), [false true]);
