//! Searching long texts.

/// `str::contains` for a whole file. In WebAssembly the standard search reads a byte at a time.
pub fn long_contains(text: &str, part: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), part.as_bytes()).is_some()
}
