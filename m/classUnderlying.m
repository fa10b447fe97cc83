function varargout = classUnderlying(varargin)
% CLASSUNDERLYING  The class of a numeric or logical array's elements.
%
%   Example:
%     name = classUnderlying(gpuArray(int8(1)));
%
%   See also underlyingType.
[varargout{1:nargout}] = ottava_gateway('classUnderlying', varargin{:});
end
