function dim = dimension(x, given, highest)
% DIMENSION  The dimension in the cell GIVEN, or else the first of X whose extent is not 1.
if isempty(given)
    dim = max([1, find(size(x) ~= 1, 1)]);
    return
end
ottava.internal.decline_unless(isscalar(given), 'no option is known here but the dimension');
dim = ottava.internal.whole(given{1}, 1, 'dimension');
ottava.internal.decline_unless(nargin < 3 || dim <= highest, 'the array lacks that dimension');
end
