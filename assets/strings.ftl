# Every word of Octavo's interface.

name = Octavo
cancel = Cancel
close = Close
copy = Copy
delete = Delete
dismiss = Dismiss
save = Save
undo = Undo
zoom = Zoom
zoom-usual = Usual
zoom-in = Zoom in
zoom-out = Zoom out

## The shelf

add = Add
arrange = Sort and filter
info = Info
library = Library
settings = Settings
show-case = Show the bookcase
show-list = Show a list
filter = Type to find a book
show-all = Show all books
invitation = Drop a book here, or press +
no-match = No title, author, series or subject matches.
books = { $count ->
    [0] No books
    [one] One book
   *[other] { $count } books
}
selected = { $count } selected
deselect = Select none
jump-to = Jump to { $name }
on-display = Reading now
never-opened = Never opened
in-no-collection = In no collection
in-no-series = In no series
others = Others
age-0 = Today
age-1 = This week
age-2 = This month
age-3 = This year
age-4 = Earlier
days-ago = { $count ->
    [0] Today
    [one] Yesterday
   *[other] { $count } days ago
}
months-ago = { $count } months ago
years-ago = { $count } years ago
unread = Not yet read
reading = Being read
finished = Finished
file-missing = File missing
percent-read = { $percent }% read

order = Sort by
order-recent = Last read
order-author = Author
order-title = Title
order-added = Added
order-progress = Progress
order-series = Series
order-collection = Collection
way = Reverse the order
way-usual = Usual
way-reversed = Reversed
layout = View
layout-case = Bookcase
layout-list = List
status = Show
status-all = All
status-unread = Unread
status-reading = Reading
status-finished = Finished
tags = Collections and subjects

details = Details
read = Read
take-down = Take down
put-back = Put back
turn-over = Turn over
binding-cloth = Cloth
binding-leather = Leather
binding-paperback = Paperback
binding-pamphlet = Pamphlet
binding-board = Board book
edit = Edit
discard = Discard changes
collect = Collections
mark-finished = Mark as read
mark-unfinished = Mark unfinished
show-file = Show file
remove = Remove
removed = { $count ->
    [one] “{ $title }” was removed.
   *[other] { $count } books were removed.
}
field-title = Title
field-authors = Authors, joined by &
field-series = Series
field-index = Number
not-a-number = “{ $text }” is not a number.
length = Length
about-words = About { $count } words
about-characters = About { $count } characters
subjects = Subjects
publisher = Publisher
file = File
library-copy = The library’s own copy
file-of-size = { $file } ({ $format }, { $size } MB)
warnings = Mended or left out
no-collections = There are no collections yet. Name one below.
new-collection = New collection
another-collection = Another collection…
create = Create
collected = Added to “{ $name }”.
search-texts = Search inside the books

storage = New books
storage-copy = Copy them in
storage-link = Leave them in place
indexing = Keep the search index up to date
indexing-on = Index new books
indexing-paused = Pause indexing
to-index = { $count ->
    [0] Every book is indexed.
    [one] One book is still to be indexed.
   *[other] { $count } books are still to be indexed.
}
watched = Watched folders
watch-a-folder = Watch a folder
unwatch = Stop watching
pdfs-waiting = { $count ->
    [one] Octavo can now read PDFs. The watched folder “{ $folder }” has one. Add it to the shelf, and any that come later?
   *[other] Octavo can now read PDFs. The watched folder “{ $folder }” has { $count }. Add them to the shelf, and any that come later?
}
pdfs-left = { $count ->
    [0] Its PDFs are left out.
    [one] Its one PDF is left out.
   *[other] Its { $count } PDFs are left out.
}
take-pdfs = Add PDFs
leave-pdfs = Leave PDFs out
ask-later = Ask me later
removed-books = Removed books
restore = Restore

## Adding books

add-books = Add books
location = Location
parent-folder = Parent folder
add-folder = Add this folder
watch-folder = Watch this folder
no-books-here = No folders or books here.
book-files = Books
all-files = All files
importing = Adding books: { $done } of { $total }
stop-importing = Stop adding
no-books-found = No books were found there.
without-epub = { $count ->
    [one] One calibre book has no file that Octavo takes, and was left out.
   *[other] { $count } calibre books have no file that Octavo takes, and were left out.
}
revised-copy = “{ $title }” looks like a revised copy of a book that you have. It can replace that one, and take over its place and notes.
replace = Replace

## The open book

shelf = Shelf
contents = Contents
no-contents = This book has no contents.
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
search-advice = Case, accents and the shapes of quotation marks make no difference.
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
find-this = Search for this
look-up = Look up
no-dictionaries = No dictionary is installed. Put the files of one in StarDict format (.ifo, .idx and .dict or .dict.dz) into { $folder }
no-definition = “{ $word }” is in none of your dictionaries.

marks = Notes and bookmarks
no-marks = Select some words to highlight them or write a note. Ctrl+D sets a bookmark.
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
drop-notes = Drop a file of notes from Octavo, calibre or Foliate on the open book.
marks-imported = Marks added: { $added }. Already there: { $known }.
mark-unplaced = Not found in this book: { $text }

## Settings

scope = The page's settings are for
scope-all = All books
scope-this = This book only
theme = Theme
theme-paper = Paper
theme-sepia = Sepia
theme-night = Night
theme-black = True black
theme-contrast = High contrast
theme-own = Own colours
follow-system = Follow the system’s dark mode
specimen = The lamp was lit before the tide turned, and she read on until the harbour had gone quiet.
colour-paper = Paper colour
colour-ink = Ink colour
hue = Hue
saturation = Saturation
lightness = Lightness
paper-straw = Straw paper
paper-sage = Sage paper
paper-mist = Mist paper
paper-rose = Rose paper
paper-midnight = Midnight paper
paper-forest = Forest paper
ink-black = Black ink
ink-brown = Brown ink
ink-green = Green ink
ink-indigo = Indigo ink
ink-amber = Amber ink
ink-chalk = Chalk ink
ink-adjusted = That ink is too close to the paper to be read, so another shade of it is used.
brightness = Brightness
dimmer = Dimmer
brighter = Brighter
percent = { $percent }%
text-size = Text size
text-smaller = Smaller text
text-larger = Larger text
face = Typeface
face-letters = Aa
face-built-in = Built in
face-sturdy = Sturdy
face-clear = Clear
face-publisher = Publisher’s
face-installed = Installed
weight = Weight
weight-regular = Book
weight-medium = Heavier
weight-semibold = Heaviest
letters = Letter spacing
letters-regular = As designed
letters-open = Looser
letters-wide = Loosest
this-books-pages = This book's pages
fit-book = Whole book
fit-width = Fit the width
trim-margins = Trim the margins
dark-pages = Dark pages in a dark theme
right-to-left = Right to left
cover-alone = Cover alone (shifts the pairs)
wide-across = Wide pictures across the spread
the-page = The page
spacing = Line spacing
spacing-tight = Tight
spacing-regular = Regular
spacing-open = Open
spacing-airy = Airy
margins = Margins
margins-narrow = Narrow
margins-medium = Medium
margins-wide = Wide
lines = Lines
lines-justified = Justified
lines-ragged = Ragged
paragraphs = Paragraphs
paragraphs-published = As published
paragraphs-indented = Indented
paragraphs-spaced = Spaced
footnotes = Notes at the foot of the page
print-pages = Print page numbers in the margin
hyphens = Hyphenation
hyphens-on = Hyphens
hyphens-off = No hyphens
paper-fibre = Paper fibre
show-through = Print shows through
pages = Pages across
pages-auto = As they fit
pages-one = One page
pages-two = Two pages
animation = Page animation
animation-curl = Curl
animation-slide = Slide
animation-none = None
motion-and-screen = Motion and screen
motion = Reduce motion
motion-full = Full motion
motion-reduced = Reduced motion
the-bookcase = The bookcase
wood = Wood
wood-walnut = Walnut
wood-oak = Oak
wood-mahogany = Mahogany
wood-ebony = Ebony
facing = Books show
facing-auto = Automatic
facing-covers = Covers
facing-spines = Spines
screen = Fill the screen
screen-window = Window
screen-full = Full screen

## Info. In the lists of keys, a bar parts the keys from what they do.

about = About
version = Version
licence = Licence
licence-text = GNU GPL, version 3 or later. Octavo comes with no warranty.
typefaces = Typefaces
typefaces-text = Libertinus Serif and Noto Sans: SIL Open Font License 1.1. New Computer Modern Math: GUST Font License. DejaVu Serif, Sans and Sans Mono: Bitstream Vera licence.
renderer = Renderer
keys-book =
    In a book
    Right, Space, Page Down | Turn forward
    Left, Shift+Space, Page Up | Turn back
    Home, End | First or last page
    Ctrl+T, Ctrl+G | Contents, go to a page
    Ctrl+F, F3, Shift+F3 | Search, next and last hit
    Alt+Left, Alt+Right | Back and forward after a jump
    R, Backspace | Return to the ribbon
    Ctrl+D, Ctrl+B | Bookmark, list notes and bookmarks
    Ctrl+P, hold P | Pin a page, peek at it
    Z | Zoom the page
    Ctrl+Plus, Ctrl+Minus, Ctrl+0 | Text size, or the zoom of a PDF or a comic
    W | Fit its width. Space then steps down the page
    S | Select a word. Arrows move by word and sentence, and extend with Shift
    H or 1 to 4, Enter | Highlight the selection, write a note on it
    Ctrl+C, D, Delete | Copy it, look it up, delete its highlight
keys-shelf =
    On the shelf
    Letters, Ctrl+F | Find a book
    Ctrl+Enter | Search inside the books
    Arrows, Enter | Choose and open a book
    F2, F3, Delete | Its details, take it down, remove it
    Ctrl+Space, Shift+Arrows, Ctrl+A | Select books
    F4 | Bookcase or list
    Ctrl+Plus, Ctrl+Minus, Ctrl+0 | Zoom
    Ctrl+O | Add books
keys-anywhere =
    Anywhere
    Escape | Go back one step
    Tab | Move between buttons and links
    Ctrl+Z | Undo a removal
    Ctrl+N | Night or day
    F5, F6 | Dimmer, brighter
    Ctrl+Comma, ? or F1 | Settings, this list
    F11, F12, Ctrl+Q | Full screen, frame meter, quit
meter = { $milliseconds } ms a frame · { $draws } draws · frame memory at most { $lasting } KiB lasting and { $scratch } KiB scratch, of { $total }

## Failures

cannot-open = Cannot open “{ $title }”: { $cause }
cannot-copy = The text could not be copied: { $cause }
cannot-hand-over = No program opened { $address }: { $cause }
left-shut = Octavo has twice ended abnormally with “{ $title }” open, so it has started without that book. Your place and notes are kept.
file-changed = The file of “{ $title }” has changed or moved. You are still reading the old text, until you next open the book.
file-unreadable = The file of “{ $title }” cannot be read just now. Your place is kept, and Octavo will go on trying. { $cause }
file-reopened = The file of “{ $title }” changed while it was open. You are now reading it as it is, at the same words.
dates-unread = Marks dated today, because a date such as “{ $date }” cannot be read: { $count }
cannot-read-marks = This book's highlights and notes cannot be read: { $cause }
cannot-save = A change could not be saved: { $cause }
save-delayed = Your place and notes cannot be saved just now. Octavo keeps them, and will go on trying. { $cause }
save-caught-up = Your place and notes have now been saved.
left-unsaved = Your latest place and marks could not be saved: { $cause }
cannot-save-settings = The settings could not be saved to { $file }: { $cause }
settings-damaged = { $file } is damaged ({ $cause }). The rest of it is in use, and it has been kept as it was in { $kept }.
settings-faulty = { $file } is damaged ({ $cause }). The rest of it is in use.
settings-line = line { $line }: { $cause }
not-a-setting = it is not of the form name = value
settings-unreadable = { $file } cannot be read ({ $cause }). The defaults are in use.
internal-error = Something went wrong inside Octavo, and a task was left undone. There is a log, panic.log, in the library's folder.
shelf-full = There is no room for all the books, so only the first { $count } are shown.
cover-failed = Its cover cannot be shown: { $cause }
sheet-damaged = page { $page } cannot be read: { $cause }
cannot-show = Some of “{ $title }” cannot be shown: { $cause }
