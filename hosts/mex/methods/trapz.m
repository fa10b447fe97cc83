function z = trapz(varargin)
% TRAPZ  The integral, by the trapezium rule.
[widths, sums, dim] = ottava.internal.trapezia(varargin);
z = sum(widths .* sums, dim) / 2;
end
