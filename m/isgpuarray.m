function tf = isgpuarray(varargin)
% ISGPUARRAY  True for a gpuArray.
%
%   Example:
%     tf = isgpuarray(gpuArray(1));
%
%   See also existsOnGPU, underlyingType.
require_count('isgpuarray', nargin, 1, 1);
tf = isa(varargin{1}, 'gpuArray');
end
