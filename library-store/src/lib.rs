//! The library on disk: import, catalogue, covers and places.
