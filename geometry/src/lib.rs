//! Numbers in, vertices out: leaves, books, shelves, springs and picking.
