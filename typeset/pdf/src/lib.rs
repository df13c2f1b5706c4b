//! A PDF.
