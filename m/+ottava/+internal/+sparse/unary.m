function varargout = unary(name, s, varargin)
% UNARY  A function of one sparse matrix, with any options.
options = 2 * strcmp(name, 'reshape') + ~any(strcmp(name, {'full', 'find', 'nonzeros', 'trace'}));
ottava.internal.decline_unless(issparse(s) && numel(varargin) <= options && ...
                               ~any(cellfun(@(x) issparse(x), varargin)), ...
                               'the options are not known for a sparse matrix');
if isequal(varargin, {'all'}) && any(strcmp(name, {'sum', 'mean'}))
    columns = ottava.internal.sparse.unary(name, s, 1);
    varargout = {ottava.internal.sparse.unary(name, columns, 2)};
    return
end
[i, j, v] = ottava.internal.sparse.entries(s);
[m, n] = size(s);
switch name
    case 'full'
        y = zeros(m, n, 'like', v);
        y(i + (j - 1) * m) = v;
    case 'find'
        if nargout < 2
            i = i + (j - 1) * m;
        end
        varargout = cellfun(@(x) as_found(x, s), {i, j, v}, 'UniformOutput', false);
        return
    case 'nonzeros'
        y = v;
    case 'nzmax'
        y = gpuArray(numel(v));
    case {'sum', 'mean'}
        ottava.internal.decline_unless(m > 0 && n > 0, 'the matrix is empty');
        dim = ottava.internal.dimension(s, varargin, 2);
        at = {i, j};
        at{dim} = gpuArray.ones(size(v));
        extents = [m, n];
        extents(dim) = 1;
        y = ottava.internal.sparse.assemble(at{:}, +v, extents);
        if strcmp(name, 'mean')
            y = y / size(s, dim);
        end
    case 'diag'
        y = diagonal(i, j, v, [m, n], offset(varargin));
    case {'tril', 'triu'}
        side = 1 - 2 * strcmp(name, 'tril');
        kept = find(side * (j - i - offset(varargin)) >= 0);
        y = ottava.internal.sparse.assemble(i(kept), j(kept), v(kept), [m, n]);
    case 'trace'
        ottava.internal.decline_unless(m == n, 'the matrix is not square');
        y = sparse(sum([0; v(i == j)]));
    case 'norm'
        y = norm_of(s, v, varargin);
    case 'reshape'
        extents = size(reshape(gpuArray.false(m, n), varargin{:}));
        ottava.internal.decline_unless(numel(extents) == 2 && m * n <= flintmax && m * n > 0, ...
                                       'the result is not a matrix with up to 2^53 places');
        place = i - 1 + (j - 1) * m;
        row = mod(place, extents(1));
        y = ottava.internal.sparse.assemble(row + 1, (place - row) / extents(1) + 1, v, extents);
end
varargout = {y};
end

function x = as_found(x, s)
if isrow(s) && ~isscalar(s)
    x = reshape(x, 1, []);
elseif isempty(x) && (isscalar(s) || ~any(size(s)))
    x = reshape(x, 0, 0);
end
end

function k = offset(given)
k = 0;
if ~isempty(given)
    k = ottava.internal.whole(given{1}, -flintmax, 'offset');
end
end

function y = diagonal(i, j, v, extents, k)
if any(extents == 1)
    at = i + j - 1;
    y = ottava.internal.sparse.assemble(at + max(-k, 0), at + max(k, 0), v, prod(extents) + ...
                                        abs([k, k]));
    return
end
count = min(extents - max([-k, k], 0));
ottava.internal.decline_unless(count > 0, 'the diagonal is outside the matrix');
kept = find(j - i == k);
y = ottava.internal.sparse.assemble(min(i(kept), j(kept)), gpuArray.ones(size(kept)), ...
                                    v(kept), [count, 1]);
end

function y = norm_of(s, v, given)
p = [cellfun(@gather, given, 'UniformOutput', false), {2}];
by_rows = isequal(p{1}, Inf) || strcmpi(p{1}, 'inf');
if strcmp(p{1}, 'fro') || (isvector(s) && (by_rows || (isnumeric(p{1}) && p{1} > 0)))
    y = norm([v; 0], p{1});
    return
end
ottava.internal.decline_unless(by_rows || isequal(p{1}, 1), ...
                               'a sparse matrix has the norms 1, Inf and ''fro'' here');
y = norm(full(sum(abs(s), 1 + by_rows)), Inf);
end
