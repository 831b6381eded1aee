//! Family S: whether clients can read the files and schemas.

pub mod literal_secret;
pub mod unreadable_file;
