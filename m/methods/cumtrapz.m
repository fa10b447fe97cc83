function z = cumtrapz(varargin)
% CUMTRAPZ  The running integral, by the trapezium rule.
%   Heading: Differences and integrals
%   Forms: With a step or coordinates, along a dimension
[widths, sums, dim] = ottava.internal.trapezia(varargin);
if isscalar(widths)
    z = widths / 2 * cumsum(sums, dim);
else
    z = cumsum(widths .* sums, dim) / 2;
end
extents = size(z);
extents(dim) = 1;
z = cat(dim, gpuArray.zeros(extents), z);
end
