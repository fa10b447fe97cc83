function [x, sums, dim] = trapezia(given)
% TRAPEZIA  Read the arguments of trapz or cumtrapz, and add each value to the next along DIM.
%   X is the step, or else the widths of the intervals.
if isscalar(given) || (numel(given) == 2 && isscalar(given{2}) && ~isscalar(given{1}))
    given = [{1}, given];
end
[x, y] = ottava.internal.on_device(given{1:2});
dim = ottava.internal.dimension(y, given(3:end), ndims(y));
n = size(y, dim);
ottava.internal.decline_unless(n > 1 && ~isempty(y), 'there is no interval');
part = ottava.internal.slicer(y, dim);
sums = part(2:n) + part(1:n - 1);
if isscalar(x)
    return
elseif isvector(x)
    x = ottava.internal.oriented(x, dim);
end
fits = isequal(size(x), size(y)) || (size(x, dim) == n && numel(x) == n);
ottava.internal.decline_unless(fits, 'the coordinates do not match the values');
x = diff(x, 1, dim);
end
