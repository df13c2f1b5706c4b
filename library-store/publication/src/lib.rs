//! One EPUB: archive, package, contents, markup tree and locators.
