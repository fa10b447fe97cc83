## What only the MATLAB host has. mex_host.tst runs these without the native type.

%!function same (got, want)
%!  assert (isgpuarray (got) && isa (got, "ottava.internal.Array"));
%!  assert (gather (got), want);
%!endfunction

%!function token = handle (number)
%!  token = struct ("OttavaHandle", number);
%!endfunction

## Every class and shape goes there and back, and answers questions as the host's array does.
%!test
%! for A = {magic(3), single([1i 2]), int8([1; 2]), uint16(ones (2, 3, 4)), intmax("uint64"), [true false], zeros(0, 3), 1:5, eye(2), 2i}
%!   A = A{1};  G = gpuArray (A);
%!   same (G, full (A));
%!   for f = {@size, @numel, @ndims, @length, @isempty, @isscalar, @isvector, @isrow, @iscolumn, @isreal, ...
%!            @isnumeric, @islogical, @isfloat, @isinteger, @underlyingType, @(x) size (x, 1), @(x) size (x, [2 5])}
%!     assert (f{1} (G), f{1} (A));
%!   endfor
%!   [got{1:2}] = size (G);  [want{1:2}] = size (A);
%!   assert (got, want);
%! endfor
%!error size (gpuArray (1), 0)

## 'cubic' is a convolution here, unlike Octave 7's, and so is exact for a quadratic.
%!test
%! f = @(x, y) x .^ 2 - 3 * x .* y + 2 * y .^ 2;
%! [x, y] = meshgrid (1:7, 1:6);  [xi, yi] = meshgrid (1:0.25:7, 1:0.125:6);
%! for type = {"single", "double"}
%!   got = gather (interp2 (gpuArray (cast (f (x, y), type{1})), xi, yi, "cubic"));
%!   assert (got, cast (f (xi, yi), type{1}), 256 * eps (type{1}));
%! endfor

## MATLAB, unlike Octave 10, rounds the median of integers as it does any other number.
%!test
%! for type = {"int8", "int16", "int32"}
%!   values = [double(intmin (type{1})) + (0:1), -4:4, double(intmax (type{1})) - (0:1)];
%!   [a, b] = meshgrid (values);
%!   same (median (gpuArray (cast ([a(:), b(:)], type{1})), 2), cast ((a(:) + b(:)) / 2, type{1}));
%! endfor

## Between vectors, each row is what its own ends give.
%!test
%! from = [-1; 0.1; 7];  to = [1; -3; 7];
%! for count = [6 7]
%!   rows = arrayfun (@(a, b) {linspace(a, b, count)}, from, to);
%!   assert (gather (linspace (gpuArray (from), to, count)), vertcat (rows{:}), 4 * eps);
%! endfor

## A host array's memory is only lent for the call.
%!test
%! A = repmat (7, 300);  G = gpuArray (A);  pending = gpuArray (1) + A;  t = ottava.texture (single (A));
%! A(:) = 0;  clear A;  others = {zeros(300) + 1, ones(300, "single")};
%! same (G, repmat (7, 300));  same (pending, repmat (8, 300));  same (ottava.sample (t, 5, 5), single (7));
%! B = gather (G);  B(1) = 0;
%! same (G(1), 7);

%!test
%! A = magic (4);  G = gpuArray (A);  H = G;
%! same (G(end, 2:end), A(end, 2:end));  same (G(end), A(end));  same (G(G > 9), A(A > 9));  same (G(:)(2), A(2));
%! G(G < 3) = -1;  G(:, 1) = [];  G(6, 1) = 5;  A(A < 3) = -1;  A(:, 1) = [];  A(6, 1) = 5;
%! same (G, A);  same (H, magic (4));
%! same ([G, G], [A, A]);
%!test
%! G = gpuArray (magic (3));  G(1:4) = [];
%! same (G, magic (3)(5:9));
%! for bad = {@(x) x(9), @(x) x(1.5), @(x) x + [1 2]}
%!   assert (error_id (@() bad{1} (G)), error_id (@() bad{1} (1:5)));
%! endfor
%!error id=ottava:badArgument G = gpuArray (1); G.Token
%!error <nonconformant> G = gpuArray (1:3); none = []; G(1) = none;

## The calls that MATLAB makes for zeros(2, 'like', G), if G, H(G), A(2) = G and save.
%!test
%! G = gpuArray (single ([3 1]));
%! same (zerosLike (G, 2), zeros (2, "single"));
%! warning ("off", "ottava:hostFallback", "local");
%! S = zerosLike (gpuArray (speye (3)), 2, 3);
%! assert ({isgpuarray(S), gather(S)}, {true, zeros(2, 3, "like", speye (3))});
%! assert (logical (G > 2), [true false]);
%! assert ({subsindex(G), subsindex(G < 2)}, {[2 0], 1});
%! same (subsasgn ([], substruct ("()", {2:3}), G), single ([0 3 1]));
%! same (gpuArray.loadobj (saveobj (G)), single ([3 1]));
%! same (gpuArray.loadobj (struct ("Data", int8 ([1; 2]))), int8 ([1; 2]));  # As version 1 stored it

%!test
%! same (gpuArray.eye (2, "int8"), eye (2, "int8"));
%! same (gpuArray.colon (1, 2, 5), [1 3 5]);
%! same (bsxfun (@plus, gpuArray (1:2), [1; 2]), [2 3; 3 4]);
%! same (pagemtimes (gpuArray (magic (3)), magic (3)), magic (3) ^ 2);
%! assert (sprintf ("%d,", gpuArray (1:2)), "1,2,");
%! assert (evalc ("G = gpuArray (1:2); disp (G)"), evalc ("disp (1:2)"));

## Each function that runs on the device in Octave is a method.
%!test
%! listed = strsplit (getenv ("TABLE"));
%! assert (numel (listed) > 150);
%! own = cellfun (@(method) method.Name, meta.class.fromName ("gpuArray").MethodList, "UniformOutput", false);
%! assert (setdiff (listed, own), cell (1, 0));

## What has no device version runs on the host, and says so.
%!test
%! G = gpuArray (magic (3));
%! assert_error (@() hess (G), "ottava:hostFallback", "^hess has no device version");
%! assert ({dec2bin(G(1)), mat2str(G(1:2))}, {"1000", "[8 3]"});
%! warning ("off", "ottava:hostFallback", "local");  ottava.stats ("reset");
%! same (hess (G), hess (magic (3)));
%! assert (arrayfun (@(a, b) a + b, G(1:2), [10; 20], "UniformOutput", false), {18, 13; 28, 23});
%! same (sum (int8 (G), "native"), sum (int8 (magic (3)), "native"));
%! assert (counter ("HostFallbacks"), 3);
%! assert (error_id (@() reshape (G, 2, 2)), error_id (@() reshape (magic (3), 2, 2)));

## The objects show what the table gives.
%!test
%! k = parallel.gpu.CUDAKernel ("__constant__ int c; __global__ void f(int* y) { y[threadIdx.x] = c; }");
%! k.ThreadBlockSize = 2;  k.setConstantMemory ("c", 4);
%! for object = {gpuDevice(), k, ottava.texture(single (1:3), "Filter", "linear")}
%!   shown = ottava_gateway ("properties", object{1});
%!   assert (sort (properties (object{1})), sort (fieldnames (shown)));
%!   for name = setdiff (fieldnames (shown), {"AvailableMemory", "FreeMemory", "LastAccessed"})'
%!     assert (object{1}.(name{1}), shown.(name{1}));
%!   endfor
%! endfor
%! assert (error_id (@() subsasgn (k, substruct (".", "GridSize"), 0.5)), "ottava:badArgument");
%! assert (k.GridSize, [1 1 1]);
%! same (k.feval ([0 0]), int32 ([4 4]));
%! assert (feval (@class, k), "parallel.gpu.CUDAKernel");
%!test
%! k = parallel.gpu.CUDAKernel ("struct P { int n; }; struct S { P p[2]; double2 z; }; __global__ void f(double* y, S s) { *y = N * s.p[1].n + s.z.y; }", "-DN=10");
%! same (feval (k, 0, struct ("p", struct ("n", {1, 2}), "z", 3i)), 23);
%!test
%! cleanup = with_files ("on_path.cu", "__global__ void f(int* y) { *y = 3; }");
%! same (feval (parallel.gpu.CUDAKernel ("on_path.cu"), 0), int32 (3));

## A handle is freed with its last copy, and only then.
%!test
%! before = counter ("BytesInUse");
%! G = gpuArray (ones (100));  copies = {G, struct("a", G)};  stale = handle (ottava_handle (G));
%! clear G;
%! assert (counter ("BytesInUse") - before, 8e4);
%! clear copies;
%! assert (counter ("BytesInUse"), before);
%! assert (error_id (@() ottava_gateway ("gather", stale)), "ottava:invalidArray");
%! assert (error_id (@() ottava_gateway ("release", stale)), "ottava:invalidArray");
%! warning ("error", "ottava:lambert", "local");
%! assert (error_id (@() ottava.lambert (gpuArray ([1 0 0]), [0 1 0], -1, 1)), "ottava:lambert");
%! assert (counter ("BytesInUse"), before);
%!test
%! G = gpuArray (1:3);  number = ottava_handle (G);
%! for forged = {number + 1, uint64(0), double(number), [number, number], [], "text"}
%!   assert (error_id (@() cudaconv (handle (forged{1}), 1)), "ottava:invalidArray");
%! endfor
%! device = gpuDevice ();
%! assert (error_id (@() conv2 (G, handle (ottava_handle (device)))), "ottava:badArgument");
%! ottava_gateway ("release", handle (number));
%! assert (error_id (@() G + 1), "ottava:invalidArray");

%!test
%! for bad = {{1}, sparse(1), ["a"; "b"], @sin, struct("a", {1, 2})}
%!   assert_error (@() cudaconv (bad{1}, 1), "ottava:badArgument", "^cudaconv: argument 1 must be");
%! endfor
%! assert_error (@() ottava_gateway ("absent"), "ottava:badArgument", "no function 'absent'");
