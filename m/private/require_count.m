function require_count(name, count, least, most)
% REQUIRE_COUNT  Raise ottava:badArgument unless NAME got from LEAST to MOST arguments.
if count < least || count > most
    expected = sprintf('%d', least);
    if most > least
        expected = sprintf('%d to %d', least, most);
    end
    error('ottava:badArgument', '%s: the number of arguments must be %s, got %d', ...
          name, expected, count);
end
end
