## The identifier and message of the error that ACTION raises, or "none".
function [id, message] = error_id (action)
  id = message = "none";
  try
    action ();
  catch failure
    [id, message] = deal (failure.identifier, failure.message);
  end_try_catch
endfunction
