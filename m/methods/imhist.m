function [counts, centres] = imhist(x, count)
% IMHIST  Count an image's pixels in bins that span the range of its class.
%   Heading: Images
%   Forms: Also their places, and with the number of bins; not the plot, or a colour map
x = ottava.internal.image.checked(x);
if nargin < 2
    count = 256 - 254 * islogical(x);
end
count = ottava.internal.whole(count, 2, 'number of bins');
ottava.internal.decline_unless(nargout > 0 && (count == 2 || ~islogical(x)), ...
                               'the call must have an output, and a logical image two bins');
[low, span] = ottava.internal.image.class_range(underlyingType(x));
centres = linspace(low, low + span, count)';
if ~isfloat(x) && low == 0 && count == span + 1
    counts = ottava_gateway('count nearest', x, count);
else
    counts = ottava_gateway('count nearest', ottava.internal.image.nearest_bins(x, centres), ...
                            count + 1);
    counts = counts(1:count);
end
if nargout > 1
    centres = gpuArray(centres);
end
end
