function varargout = pagemtimes(varargin)
% PAGEMTIMES  Multiply matrices page by page, on the device.
%   C = pagemtimes(A, B) has C(:,:,k) = A(:,:,k) * B(:,:,k). Dimensions of extent 1 expand.
%   C = pagemtimes(A, FORM_A, B, FORM_B) takes 'none', 'transpose' or 'ctranspose' for each.
%   C is a gpuArray if A or B is.
%
%   Example:
%     C = pagemtimes(rand(3, 4, 10, 'gpuArray'), rand(4, 2));
%
%   See also pagefun.
[varargout{1:nargout}] = ottava_gateway('pagemtimes', varargin{:});
end
