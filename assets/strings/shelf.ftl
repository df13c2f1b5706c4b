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
opened = Opened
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
subjects-and-language = Subjects and language
field-language = Language
field-subjects = Subjects, parted by ;
field-description = Description
change-cover = Change cover…
own-cover = Original cover
not-a-cover = It cannot be a cover: { $cause }
not-a-number = “{ $text }” is not a number.
length = Length
fixed-page-count = { $count ->
    [one] One page
   *[other] { $count } pages
}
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
hits-in-books = { $count ->
    [0] Not found.
    [one] Found once.
   *[other] Found { $figure } times{ $books ->
        [one] {""}
       *[other] {" "}in { $books } books
    }.
}
still-counting = Still counting…
times = { $count ->
    [one] Once
   *[other] { $figure } times
}
hits-in = Hits in “{ $title }”
show-all-hits = Show all
show-first-hits = Show the first { $count }
show-few-hits = Show fewer
series-goes-on = You have finished “{ $title }”. Next in { $series } is “{ $next }”.
read-next = Read it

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
