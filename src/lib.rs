pub mod api;
#[cfg(feature = "codegen")]
pub mod codegen;
