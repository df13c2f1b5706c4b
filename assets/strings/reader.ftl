## The open book

shelf = Shelf
contents = Contents
no-contents = This book has no contents.
find-chapter = Find a chapter
no-such-chapter = No chapter has those words.
fold = Fold { $chapter }
unfold = Unfold { $chapter }
fold-all = Fold all
unfold-all = Unfold all
back = Back
forward = Forward
to-ribbon = Return to the ribbon
slider = Page
page = Page { $page }
page-of = Page { $page } of { $pages }
labelled-page-of = { $label } ({ $page } of { $pages })
minutes = { $count } min
hours = { $count } h
outlook = { $pages ->
    [0] The chapter ends here
    [one] One more page in this chapter, about { $chapter }
   *[other] { $pages } more pages in this chapter, about { $chapter }
} · { $book } to the end
go-to = Go to page
go = Go
go-printed = Find page
pages-from-one = From 1 to { $pages }, or a percentage
page-or-percent = Page or percent
printed-pages = In the print edition, from { $first } to { $last }
printed-page = Printed page
no-such-page = This book has no page “{ $page }”.
pin = Pin this page
pinned = This page is pinned. Hold P to see it from anywhere in the book.
unpin = Unpin
unpinned = This page is no longer pinned.
peek = Peek at the pinned page
go-there = Go there
hold = Hold this page open
hold-beside = Hold it open
hold-needs-two = A page can be held open while the book shows two across.
let-go = Let go of the held page
held-forward = Turn the held side forward
held-back = Turn the held side back
to-scroll = Scroll this book
to-book = Turn this book’s pages
picture = Picture
wide-table = Wide table
zoom-page = Zoom this page
locked = A locked book
locked-question = “{ $title }” needs its password.
password = Password
password-kept = It is remembered until you quit, and is never saved.
wrong-password = That is not its password.
unlock = Unlock
note = Note
go-to-note = Go to the note
outside-link = A link out of the book
link-question = This will be opened in another program:
open-link = Open link

search = Search
words-to-find = Words to find
searching = Searching…
hits = { $count ->
    [0] Not found.
    [one] Found once.
   *[other] Found { $count } times.
}
first-hits = These are the first { $count } places.
hit-on = Found on page { $page }

yellow = Highlight in yellow
green = Highlight in green
blue = Highlight in blue
pink = Highlight in pink
add-note = Write a note
whole-sentence = Select the sentence
cite = Copy with its source
citation =
    “{ $passage }”
    — { $source }
cited-page = p. { $page }
overleaf = Drag past this corner to go on overleaf
find-this = Search for this
look-up = Look up
no-definition = “{ $word }” is in none of your dictionaries.

marks = Notes and bookmarks
no-marks = Select some words to highlight them or write a note. Ctrl+D sets a bookmark.
find-mark = Find a note
no-such-marks = No mark is like that.
only-yellow = Only yellow
only-green = Only green
only-blue = Only blue
only-pink = Only pink
only-bookmarks = Only bookmarks
bookmark = Bookmark
unbookmark = Remove the bookmark
bookmark-on = Bookmark on page { $page }
your-note = Your note
edit-note = Edit the note
adrift = No longer in the text
mark-deleted = The mark was deleted.
note-unsaved = This note was not saved: { $note }
export-markdown = To Markdown
export-json = To JSON
exported = Saved as { $file }
import-marks = Import…
marks-imported = Marks added: { $added }. Already there: { $known }.
mark-unplaced = Not found in this book: { $text }
