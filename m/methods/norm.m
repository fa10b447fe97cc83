function n = norm(x, varargin)
% NORM  The 2-norm of a matrix, and the norms of its rows or columns.
%   Heading: Linear algebra
%   Forms: A matrix's 2-norm; 'rows' and 'columns'
x = ottava.internal.float_matrix(x);
[p, rows, columns, cols] = ottava.internal.flags(varargin, 'rows', 'columns', 'cols');
p = [cellfun(@gather, p, 'UniformOutput', false), {2}];
ottava.internal.decline_unless(numel(p) < 3 && isnumeric(p{1}) && isscalar(p{1}) && rows + ...
                               columns + cols < 2, 'the options are not known here');
if rows || columns || cols
    ottava.internal.decline_unless(p{1} > 0 && ~ottava.internal.host_is('matlab'), ...
                                   'p is not positive');
    n = vecnorm(x, p{1}, 1 + rows);
    return
end
ottava.internal.decline_unless(p{1} == 2, 'a matrix has the norms 1, 2, Inf and ''fro'' here');
if ottava.internal.is_finite(x)
    n = max(svd(x));
else
    n = norm(x, 1);
end
end
