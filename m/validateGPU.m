function varargout = validateGPU(varargin)
% VALIDATEGPU  Print what Ottava found, and how to mend what is missing.
%
%   Example:
%     validateGPU();
%
%   See also gpuDevice.
[varargout{1:nargout}] = ottava_gateway('validateGPU', varargin{:});
end
