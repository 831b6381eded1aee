//! The wire types. They are a contract: add to them, never rename or remove. TypeScript's are generated from them.

mod change;
mod config;
mod context;
mod editor;
mod history;
mod house;
mod inspection;
mod options;
mod overview;
mod reference;
mod report;
mod session;
mod text_or;
mod tool_changes;

pub use change::*;
pub use config::*;
pub use context::*;
pub use editor::*;
pub use history::*;
pub use house::*;
pub use inspection::*;
pub use options::*;
pub use overview::*;
pub use reference::*;
pub use report::*;
pub use session::*;
pub use text_or::*;
pub use tool_changes::*;
