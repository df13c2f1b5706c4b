//! A desktop EPUB reader with a 3D bookcase and pages that bend.
