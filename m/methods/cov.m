function c = cov(x, varargin)
% COV  The covariances of the columns.
%   Heading: Sums, extremes and statistics
%   Forms: Of one array or two, with a weight of 0 or 1
weight = 0;
if nargin > 1
    if isscalar(varargin{end})
        weight = ottava.internal.whole(varargin{end}, 0, 'weight');
        varargin(end) = [];
    end
    ottava.internal.decline_unless(weight <= 1 && numel(varargin) < 2, 'an option is unknown');
end
% Of two arrays, Octave 7 and 8 pair the columns, and other hosts take each as one variable.
if ~isempty(varargin) && (ottava.internal.host_is('octave9+') || ottava.internal.host_is('matlab'))
    x = ottava.internal.two_variables(x, varargin{1});
    varargin = {};
end
x = ottava.internal.centred(x);
y = x;
if ~isempty(varargin)
    y = ottava.internal.centred(varargin{1});
    ottava.internal.decline_unless(size(x, 1) == size(y, 1), 'the numbers of observations differ');
end
c = (x' * y) / (size(x, 1) - 1 + weight);
end
