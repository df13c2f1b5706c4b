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
