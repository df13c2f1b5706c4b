//! The typesetter as its callers see it, on books that the tests build.

mod book;
mod cascade;
mod corpus;
mod designed;
mod faces;
mod fixed;
mod footnotes;
mod formulas;
mod growth;
mod labels;
mod layout;
mod made_up;
mod navigation;
mod notes;
mod odd_input;
mod pattern;
mod pictures;
mod preferences;
mod property;
mod prose;
mod reference;
mod scripts;
mod selection;
mod tables;
mod vertical;
