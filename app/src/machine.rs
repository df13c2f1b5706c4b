//! The machines in `app/machines/`. Each is private to the part that owns it, so it can grow as that part does.

/// Is shown a machine's name, state and rows, and which rows it has ever taken.
pub type Visitor<'a> = dyn FnMut(&'static str, &'static str, &[&'static str], &[bool]) + 'a;

/// `include_machine!("search")` makes a module `machine` from `search.fsm`. Its payload types must be in scope.
macro_rules! include_machine {
    ($name:literal) => {
        #[allow(dead_code, unused_imports, reason = "every machine gets the same methods")]
        mod machine {
            use super::*;
            include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
        }
    };
}
pub(crate) use include_machine;
