## Sparse gpuArrays, against the host's sparse matrices.

%!function same (f, varargin)
%!  [got, want] = deal (on_device (f, varargin{:}), f (varargin{:}));
%!  assert (issparse (got) == issparse (want) && islogical (got) == islogical (want), "%s has another kind", func2str (f));
%!  same_as_host (f, varargin, "norm", 16);
%!  assert (! issparse (got) || nnz (got) == nnz (full (got)), "%s stores zeros", func2str (f));
%!endfunction

%!test
%! for type = {"double", "complex double", "logical"}
%!   for shape = [7 5; 1 9; 9 1; 1 1; 0 3; 0 0]'
%!     s = random_sparse (shape(1), shape(2), type{1}, 0.6);
%!     g = gpuArray (s);
%!     assert (issparse (g) && isgpuarray (g) && isequal (size (g), size (s)) && islogical (g) == islogical (s));
%!     assert (gather (g), s);
%!     for f = {@full, @nnz, @transpose, @ctranspose, @find, @nonzeros, @(s) sparse(full (s)), @spones, @abs, @uminus}
%!       same (f{1}, s);
%!     endfor
%!     same_as_host (@find, {s}, "outputs", 3);
%!   endfor
%! endfor

%!test
%! for type = {"double", "complex double"}
%!   [a, b] = deal (random_sparse (8, 6, type{1}), random_sparse (8, 6));
%!   for f = {@sum, @(s) sum(s, 2), @mean, @diag, @(s) diag(s, -2), @(s) diag(s(:, 2)), @tril, @(s) triu(s, 1), @real, @imag, ...
%!            @conj, @sin, @round, @(s) 2i * s, @(s) s / 3, @(s) s .^ 2, @(s) s + 1, @(s) s != 0, @(s) reshape(s, 4, []), ...
%!            @(s) norm(s, 1), @(s) norm(s, Inf), @(s) norm(s, "fro"), @(s) spfun(@exp, s), @(s) (s' * s) ^ 2, @(s) trace(s' * s), ...
%!            @(s) s(:, [2 2 5]), @(s) s([8 1], :), @(s) s(2:4, end), @(s) s(3, 4), @(s) s(:), @(s) s([1 9; 20 3]), ...
%!            @(s) s(logical ([1 0 1]), :), @(s) s([], :)}
%!     same (f{1}, a);
%!   endfor
%!   for f = {@plus, @minus, @times, @horzcat, @vertcat, @blkdiag, @kron, @(a, b) a - a + b, @(a, b) a * b', ...
%!            @(a, b) a .* full(b), @(a, b) full(a) - b}
%!     same (f{1}, a, b);
%!   endfor
%! endfor

## Repeated places are summed, and zeros are left out.
%!test
%! [i, j, v] = deal (randi (20, 900, 1), randi (15, 900, 1), randi ([-2 2], 900, 1));
%! same (@sparse, i, j, v);
%! same (@(i, j, v) sparse (i, j, v, 30, 15), i, j', v + 1i);
%! same (@(i, j) sparse (i, j, true), i, j);
%! same (@(i) sparse (i, 3, 2), i);
%! for shape = [6 6; 7 5; 5 7]'
%!   same (@(d) spdiags (d, [-2 0 1], shape(1), shape(2)), randn (min (shape), 3));
%! endfor
%! assert (gather (gpuArray.speye (3, 5)), speye (3, 5));

%!test
%! warning ("off", "ottava:hostFallback", "local");
%! s = speye (3);
%! for bad = {0, 4, 1.5, NaN}
%!   same_as_host (@(i) sparse (i, 1, 1, 3, 3), bad, "error", "expected");
%!   assert (error_id (@() gpuArray (s)(bad{1}, 1)), error_id (@() s(bad{1}, 1)));
%! endfor
%! same_as_host (@mtimes, {s, ones(2, 1)}, "error", "expected");
%! same_as_host (@plus, {s, speye(2)}, "error", "expected");
%! g = gpuArray (s);
%! g(1, 2) = s(1, 2) = 5;
%! assert (isgpuarray (g) && isequal (gather (g), s));
%! same (@cos, s);
%! same (@(s) (s + s') \ [1; 2; 3], s);
%!error <fewer than> gpuArray.speye (2^31, 1)

%!test
%! for matrix = {"double", "complex double", "logical"}
%!   s = random_sparse (23, 17, matrix{1});
%!   for type = {"double", "complex double"}
%!     for count = [1 3 9]
%!       [x, y] = deal (random_array ([17, count], type{1}), random_array ([23, count], type{1}));
%!       same (@mtimes, s, x);
%!       same (@(s, y) s' * y, s, y);
%!       same (@(s, y) y.' * s, s, y);
%!       same (@(x) s * x, x);
%!     endfor
%!   endfor
%! endfor
%!test
%! [s, x] = deal (random_sparse (30, 20), randn (20, 2));
%! g = single (gpuArray (s));
%! assert (underlyingType (g * x), "single");
%! assert_residual (g * x, s * x);
%! assert_residual (gpuArray (s) * single (x), s * x);
## Zeros meet no NaN.
%!test same (@mtimes, speye (2), [NaN; 1]);

## Rows of every length, among short ones and among long ones, give the same bits each time.
%!test
%! for typical = [2 30 300]
%!   lengths = [0, 1, 15:18, 31:33, 511:513, 1023:1025, 2048, 5000, 40000, typical * ones(1, 3000)];
%!   lengths = lengths(randperm (end));
%!   s = sparse (repelem (1:numel (lengths), lengths), cell2mat (arrayfun (@(n) randperm (40000, n), lengths, "UniformOutput", false)), 1);
%!   g = gpuArray (s);
%!   for count = [1 5]
%!     whole = randi (9, columns (s), count);
%!     assert (gather (g * whole), s * whole);
%!     assert (gather (g' * (s * whole)), s' * (s * whole));
%!     x = gpuArray (randn (size (whole)));
%!     assert (gather (g * x), gather (gpuArray (s) * x));
%!   endfor
%! endfor

%!test
%! for type = {"double", "complex double"}
%!   s = random_sparse (40, 40, type{1}, 0.1) + 5 * speye (40);
%!   for triangle = {tril(s), triu(s), diag(diag (s))}
%!     for b = {randn(40, 1), complex(randn (40, 3), 1)}
%!       same (@mldivide, triangle{1}, b{1});
%!       same (@(s, b) s' \ b, triangle{1}, b{1});
%!       same (@(s, b) b.' / s, triangle{1}, b{1});
%!     endfor
%!   endfor
%! endfor

## Memory is in proportion to the entries, and a transposed product makes no copy after its first.
%!test
%! before = counter ("BytesInUse");
%! g = gpuArray (spdiags (ones (1e5, 3), -1:1, 1e5, 1e5));
%! x = gpuArray (ones (1e5, 1));
%! gather (g' * (g * x));
%! assert (counter ("BytesInUse") - before < 1e7);
%! ottava.stats ("reset");
%! gather (g' * x);
%! assert (counter ("Launches") <= 2);

## A host matrix that has changed is sent again.
%!test
%! [s, x] = deal (speye (50), gpuArray (ones (50, 1)));
%! for k = 1:12
%!   s(1, 1) = k;
%!   assert (gather (s * x)(1), k);
%! endfor

%!test
%! [s, x] = deal (random_sparse (30, 30) / 9, randn (30, 1));
%! g = gpuArray (s);
%! warning ("error", "ottava:notReplayed", "local");
%! for matrix = {s, g}
%!   assert_residual (ottava.iterate (@(x) matrix{1} * x + x, 9, gpuArray (x)), (s + speye (30)) ^ 9 * x);
%! endfor

%!test
%! s = random_sparse (5, 4, "complex double");
%! g = gpuArray (s);
%! [cleanup, folder] = with_files ();
%! save ("-v7", [folder "/g.mat"], "g");
%! assert (gather (load ([folder "/g.mat"]).g), s);

%!test
%! A = random_sparse (7, 5, "double");
%! for f = {@sum, @mean}
%!   assert (full (gather (f{1} (gpuArray (A), "all"))), f{1} (full (A(:))), 1e-12);
%! endfor
