function x = centred(x)
% CENTRED  Observations less their means, with a column for each variable. A row is one variable.
% The usual case calls no other function file, since each call takes 10 microseconds.
if ~isfloat(x) || ~isa(x, 'gpuArray') || ~ismatrix(x) || numel(x) < 2
    ottava.internal.decline_unless(isfloat(x) || ottava.internal.host_is('octave7'), ...
                                   'the data are not floats');
    x = ottava.internal.as_float(x);
    ottava.internal.decline_unless(ismatrix(x) && numel(x) > 1, ...
                                   'the data are not a matrix of several observations');
end
if isrow(x)
    x = x.';
end
x = x - mean(x, 1);
end
