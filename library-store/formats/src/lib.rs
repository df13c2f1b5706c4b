//! Opens a book of any format as a publication.
