//! Markup and CSS to boxes, lines, pages and pixels.
