//! How much a book may ask of the reader. Each limit is far above what real books need.

const MIB: u64 = 1 << 20;

/// Files in one book. A book with more is refused.
pub const ENTRIES: usize = 100_000;

/// Bytes in the path of one of them. A file with a longer one counts as missing.
pub const PATH_BYTES: usize = 1_024;

/// Inflated bytes of one picture, font or other resource. A larger one is left out.
pub const RESOURCE_BYTES: u64 = 256 * MIB;

/// Inflated bytes of one chapter or style sheet. A larger one is left out.
pub const TEXT_BYTES: u64 = 64 * MIB;

/// Inflated bytes of the package file, and of each contents file.
pub const PACKAGE_BYTES: u64 = 16 * MIB;

/// Inflated bytes of all the chapters together. A book with more is refused.
pub const BOOK_TEXT_BYTES: u64 = 512 * MIB;

/// Bytes inflated in search of the files of an archive that has lost its directory.
pub const SALVAGE_BYTES: u64 = 2048 * MIB;

/// Elements open at once. Deeper ones keep their text and ids, but no longer enclose anything.
pub const MARKUP_DEPTH: usize = 128;

/// Nodes and attributes in one document. What follows them is left out.
pub const MARKUP_NODES: usize = 4_000_000;

/// Attributes on one element. Further ones are left out.
pub const ATTRIBUTES: usize = 256;

/// Entries in the contents, the page list or the landmarks. Further ones are left out.
pub const NAVIGATION_ENTRIES: usize = 100_000;

/// Elements of each name in the package's metadata. Further ones are left out.
pub const METADATA_ELEMENTS: usize = 10_000;

/// Characters of a title, a name, a subject or a contents label. Longer ones are cut.
pub const LABEL_CHARS: usize = 1_000;

/// Characters of the description. A longer one is cut.
pub const DESCRIPTION_CHARS: usize = 20_000;

/// Authors, and subjects, of one book. Further ones are left out.
pub const NAMES: usize = 200;

/// Warnings kept for one book.
pub const WARNINGS: usize = 200;
