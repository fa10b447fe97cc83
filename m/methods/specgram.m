function [y, frequencies, times] = specgram(x, count, rate, window, overlap)
% SPECGRAM  The spectra of overlapping pieces of a signal.
%   Heading: Signals
%   Forms: With the length, the rate, the window and the overlap; not the plot
%   Takes: host arrays
ottava.internal.decline_unless(nargout > 0 && isnumeric(x) && isvector(x), ...
                               'the call must have an output, and a vector as its signal');
if nargin < 2
    count = min(256, numel(x));
end
count = ottava.internal.whole(count, 1, 'length');
if nargin < 3
    rate = 2;
end
if nargin < 4
    window = hanning(count);
end
if nargin < 5
    overlap = ceil(numel(window) / 2);
end
if isscalar(window)
    window = hanning(gather(window));
end
width = numel(window);
ottava.internal.decline_unless(isfloat(window) && iscolumn(window) && width <= count && ...
                               width < numel(x), 'the window is not a column, or is too long');
step = ottava.internal.whole(width - overlap, 1, 'step');
starts = gpuArray.colon(1, step, numel(x) - width);
pieces = ottava.internal.take(ottava.internal.on_device(x), gpuArray.colon(0, width - 1)' + starts);
y = fft(double(pieces .* window), count, 1);
y = y(1:ceil(count / 2), :);
frequencies = gpuArray.colon(0, size(y, 1) - 1) * rate / count;
times = starts / rate;
end
