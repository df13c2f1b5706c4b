## Searching the open book, and the installed typefaces

search-advice = Accents, punctuation and the ends of lines make no difference. Exact matches come first.
whole-words = Whole words
match-case = Match case
loose-hits = { $count ->
    [one] Found once,
   *[other] Found { $count } times,
} with other punctuation.
exact-and-loose-hits = { $exact ->
    [one] Found once as typed,
   *[other] Found { $exact } times as typed,
} and { $loose ->
    [one] once
   *[other] { $loose } times
} with other punctuation.
hit-of = { $number } of { $count }
hits-marked = { $count } found
at-least = { $count }+
next-hit = Next match
previous-hit = Previous match
list-hits = List the matches
end-search = End the search

find-face = Find a typeface
no-such-face = No installed typeface has that name.
face-sentence = Pack my box with five dozen jugs
