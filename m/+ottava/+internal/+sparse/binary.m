function y = binary(name, a, b)
% BINARY  An operator of two operands, of which at least one is sparse.
is_matrix = @(x) (isfloat(x) || islogical(x)) && ismatrix(x);
ottava.internal.decline_unless(is_matrix(a) && is_matrix(b), ...
                               'an operand is not a float or logical matrix');
if any(strcmp(name, {'mtimes', 'mrdivide', 'mldivide', 'mpower'}))
    y = of_matrices(name, a, b);
    return
end
ottava.internal.decline_unless(~any(strcmp(name, {'lt', 'le', 'gt', 'ge'})) || ...
                               (isreal(a) && isreal(b)), 'an ordered operand is complex');
f = str2func(name);
is_sum = any(strcmp(name, {'plus', 'minus'}));
same_size = isequal(size(a), size(b));
ottava.internal.decline_unless(same_size || isscalar(a) || isscalar(b), ...
                               'a sparse matrix does not expand');
if is_sum && issparse(a) && issparse(b) && same_size
    [i, j, v] = ottava.internal.sparse.entries(a);
    [k, l, w] = ottava.internal.sparse.entries(b);
    y = ottava.internal.sparse.assemble([i; k], [j; l], [+v; f(0, w)], size(a));
elseif is_sum && ~(issparse(a) && issparse(b))
    y = f(as_full(a), as_full(b));
elseif isscalar(b) && issparse(a)
    y = with_scalar(@(x) f(x, as_full(b)), a, any(strcmp(name, {'times', 'rdivide'})));
elseif isscalar(a) && issparse(b)
    y = with_scalar(@(x) f(as_full(a), x), b, strcmp(name, 'times'));
else
    ottava.internal.decline_unless(strcmp(name, 'times') && same_size, ...
                                   'the result would not keep the zeros');
    y = masked(a, b);
end
end

function y = of_matrices(name, a, b)
if strcmp(name, 'mpower')
    count = ottava.internal.whole(b, 0, 'power');
    ottava.internal.decline_unless(size(a, 1) == size(a, 2), 'the matrix is not square');
    y = ottava.internal.whole_power(+gpuArray(a), count, @() gpuArray.speye(size(a)));
elseif strcmp(name, 'mtimes') && (isscalar(a) || isscalar(b))
    y = ottava.internal.sparse.binary('times', a, b);
elseif strcmp(name, 'mtimes') && issparse(a) && issparse(b)
    y = ottava.internal.sparse.product(a, b);
elseif strcmp(name, 'mrdivide') && isscalar(b)
    y = ottava.internal.sparse.binary('rdivide', a, b);
else
    ottava.internal.decline_unless(strcmp(name, 'mldivide') && isscalar(a), ...
                                   ['a sparse divisor must be triangular, with no zero on its ', ...
                                    'diagonal; try pcg or gmres']);
    y = ottava.internal.sparse.binary('rdivide', b, a);
end
end

function y = with_scalar(f, s, scales)
% Before Octave 11, the hosts scale only the values that they store, even by Inf or NaN.
scales = scales && ~ottava.internal.host_is('octave11+');
ottava.internal.decline_unless(scales || gather(f(gpuArray.zeros(1)) == 0), ...
                               'the result would not keep the zeros');
y = ottava.internal.sparse.mapped(f, s);
end

function y = masked(a, b)
if ~issparse(a)
    [a, b] = deal(b, a);
end
[i, j, v] = ottava.internal.sparse.entries(a);
places = i + (j - 1) * size(a, 1);
b = gpuArray(b);
if issparse(b)
    finite = ottava.internal.is_finite(nonzeros(b)) && ottava.internal.is_finite(v);
    w = ottava.internal.sparse.values_at(b, places);
else
    finite = ottava.internal.is_finite(b);
    w = b(places);
end
ottava.internal.decline_unless(finite, 'Inf or NaN would not keep the zeros');
y = ottava.internal.sparse.assemble(i, j, v .* w(:), size(a));
end

function x = as_full(x)
x = full(gpuArray(x));
end
