//! How each SDK, and each common way of doing without one, defines a tool.

pub mod ai_sdk;
mod annotated;
pub mod class;
pub mod client;
pub mod csharp_sdk;
pub mod fastmcp;
pub mod go_sdk;
pub mod java_sdk;
pub mod kotlin_sdk;
pub mod literal;
pub mod mcp_attr;
pub mod mcp_go;
pub mod own_api;
pub mod php_sdk;
pub mod python_sdk;
pub mod quarkus;
pub mod rmcp;
pub mod ruby_sdk;
pub mod spring_ai;
pub mod typescript_sdk;

use super::recognise::{Reader, Site};

/// Looks at one call, object, function or class, and tells the reader what it defines.
pub type Sdk = for<'c> fn(&mut Reader<'_, 'c>, &mut Site<'_, 'c>);

/// Whether a function of this name does something with a tool other than define it.
pub fn uses_a_tool(name: &str) -> bool {
    const WORDS: &[&str] =
        &["call", "run", "execute", "invoke", "handle", "log", "track", "error", "result", "response"];
    crate::text::names::lower_words(name).iter().any(|word| WORDS.contains(&word.as_str()))
}
