# Every word of Octavo's interface.

name = Octavo
add = Add
close = Close
contents = Contents
dismiss = Dismiss
info = Info
settings = Settings
shelf = Shelf

invitation = Drop an EPUB here, or press +
importing = Adding books: { $done } of { $total }
stop-importing = Stop adding
unread = Not yet read
finished = Finished
percent-read = { $percent }% read
page-of = Page { $page } of { $pages }

theme = Theme
theme-paper = Paper
theme-sepia = Sepia
theme-night = Night
text-size = Text size
text-smaller = Smaller text
text-larger = Larger text
page-animation = Page animation
animation-curl = Curl
animation-slide = Slide
animation-none = None
motion = Motion
motion-full = Full motion
motion-reduced = Reduced motion
facing = Books show
facing-auto = Automatic
facing-covers = Covers
facing-spines = Spines

version = Version
licence = Licence
licence-text = GNU GPL, version 3 or later. Octavo comes with no warranty.
typefaces = Typefaces
typefaces-text = Libertinus Serif and Noto Sans: SIL Open Font License 1.1. DejaVu Sans Mono: Bitstream Vera licence.
renderer = Renderer
library = Library
keys = Keys
keys-turn = Right, Space, Page Down
keys-turn-does = Turn forward
keys-back = Left, Shift+Space, Page Up
keys-back-does = Turn back
keys-ends = Home, End
keys-ends-does = First or last page
keys-contents = Ctrl+T
keys-contents-does = Contents
keys-size = Ctrl+Plus, Ctrl+Minus, Ctrl+0
keys-size-does = Text size
keys-shelf = Arrows, Enter
keys-shelf-does = Choose and open a book
keys-sheets = Ctrl+O, Ctrl+Comma, F1
keys-sheets-does = Add books, Settings, Info
keys-tab = Tab
keys-tab-does = Move between buttons
keys-escape = Escape
keys-escape-does = Go back
keys-window = F11, F12, Ctrl+Q
keys-window-does = Full screen, frame meter, quit

add-books = Add books
location = Location
parent-folder = Parent folder
add-folder = Add this folder
no-books-here = No folders or EPUB files here.
epub-files = EPUB books

more-messages = And { $count } more.
no-books-found = No EPUB files were found there.
without-epub = { $count ->
    [one] One calibre book has no EPUB and was left out.
   *[other] { $count } calibre books have no EPUB and were left out.
}
cannot-open = Cannot open “{ $title }”: { $cause }
cannot-save-place = Your place could not be saved: { $cause }
cannot-save-settings = The settings could not be saved to { $file }: { $cause }
settings-damaged = { $file } is damaged ({ $cause }). It was kept as { $kept }, and the defaults are in use.
settings-unreadable = { $file } cannot be read ({ $cause }). The defaults are in use.
internal-error = Something went wrong inside Octavo, and a task was left undone.
shelf-full = There is no room for all the books, so only the first { $count } are shown.
meter = { $milliseconds } ms a frame · { $draws } draws · frame memory { $lasting } KiB lasting, { $scratch } KiB scratch, of { $total }
