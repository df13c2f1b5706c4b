//! The library through its public interface, on real folders and real processes.

mod background;
mod backups;
mod bulk;
mod cache;
mod calibre;
mod crashes;
mod describing;
mod desk;
mod dictionaries;
mod dictionary_sources;
mod disks;
mod exchange;
mod formats;
mod guide;
mod importing;
mod links;
mod notes;
mod other_formats;
mod recovery;
mod removal;
mod revisions;
mod searching;
mod shelf;
mod watching;
mod words;
