function varargout = gather(varargin)
% GATHER  Bring arrays back to the host.
%   [A, B, ...] = gather(G, H, ...) returns anything that is not a gpuArray unchanged.
%
%   Example:
%     A = gather(gpuArray(1:3));
%
%   See also gpuArray.
if nargin ~= max(nargout, 1)
    error('ottava:badArgument', 'gather: expected %d arguments, one for each output, got %d', ...
          max(nargout, 1), nargin);
end
varargout = varargin;
for k = 1:nargin
    if isa(varargin{k}, 'gpuArray')
        varargout{k} = ottava_gateway('gather', varargin{k});
    end
end
end
