//! What an editor is told about a tool's name.

pub mod card;
pub mod completion;
pub mod mentions;
pub mod rename;
pub mod subject;
