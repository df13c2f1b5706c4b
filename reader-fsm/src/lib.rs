//! The state machines that drive Octavo.
