function name = underlyingType(varargin)
% UNDERLYINGTYPE  The class of a gpuArray's elements, or the class of any other value.
%
%   Example:
%     name = underlyingType(gpuArray(single(1)));
%
%   See also isUnderlyingType, isgpuarray.
require_count('underlyingType', nargin, 1, 1);
if isgpuarray(varargin{1})
    name = classUnderlying(varargin{1});
else
    name = class(varargin{1});
end
end
