//! Plain text: spans, positions, words, names and similarity. Knows no file format.

pub mod decode;
pub mod glob;
pub mod hash;
pub mod hidden;
pub mod lines;
pub mod markup;
pub mod names;
pub mod occurrences;
pub mod order;
pub mod paths;
pub mod phrase;
pub mod prose;
pub mod sanitize;
mod search;
pub mod secrets;
pub mod similarity;
mod span;
pub mod tokens;
pub mod versions;
pub mod words;

pub use search::long_contains;
pub use span::{Span, Str};
