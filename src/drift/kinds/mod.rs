//! One module for each kind of mention: how it is spelt, where it is looked up, and its signals.

pub mod flag;
pub mod link;
pub mod parameter;
pub mod path;
pub mod pointer;
pub mod retired;
pub mod script;
pub mod setting;
pub mod setup;
pub mod skill;
pub mod symbol;
pub mod tool;
pub mod variable;
