//! Limits on input. Past one, the file is an AXC-S001 finding; below them, work is linear in the input.

pub const MAX_FILE_BYTES: usize = 128 << 20;
/// Markdown and source cost more memory a byte than JSON, and real files are a hundred times smaller.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
/// For JSON, YAML and brackets in source.
pub const MAX_NESTING: usize = 256;
/// In one JSON value. Further ones in its arrays are only checked for syntax.
pub const MAX_KEPT_NUMBERS: usize = 500_000;

pub fn too_large(limit: usize) -> String {
    format!("it is larger than the limit of {} MiB", limit >> 20)
}
