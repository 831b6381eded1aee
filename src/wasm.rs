//! The only file that knows JavaScript.

use wasm_bindgen::prelude::*;

use crate::api::{Content, File, Role};
use crate::operations;

/// One operation: files go in as bytes, the argument and the result as JSON.
#[wasm_bindgen]
#[derive(Default)]
pub struct Call {
    files: Vec<File>,
    outputs: Vec<Vec<u8>>,
}

#[wasm_bindgen]
impl Call {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        // Without this a panic reaches the caller as a bare "unreachable".
        #[cfg(panic = "abort")]
        std::panic::set_hook(Box::new(|panic| {
            let place = panic.location().map_or_else(String::new, ToString::to_string);
            wasm_bindgen::throw_str(&format!("a panic at {place}"));
        }));
        Self::default()
    }

    /// Growing the memory is slow, and the allocator would do it 64 KiB at a time.
    pub fn reserve(&self, bytes: usize) {
        let mut room: Vec<u8> = Vec::new();
        // If there is not so much, the allocator grows as it needs to.
        let _ = room.try_reserve_exact(bytes);
        std::hint::black_box(room);
    }

    pub fn add(&mut self, path: String, content: Vec<u8>, is_text: bool, role: Option<String>) {
        let content = if is_text {
            String::from_utf8(content).map_or_else(|error| Content::Bytes(error.into_bytes()), Content::Text)
        } else {
            Content::Bytes(content)
        };
        let role = role.map(|role| match role.as_str() {
            "named" => Role::Named,
            "found" => Role::Found,
            _ => Role::Context,
        });
        self.files.push(File { path, content, role });
    }

    /// An `Err` is a wrong argument, and reaches JavaScript as a thrown string.
    pub fn run(&mut self, operation: &str, argument: &str) -> Result<String, String> {
        operations::run(operation, argument, &self.files, &mut self.outputs)
    }

    pub fn output(&mut self, index: usize) -> Vec<u8> {
        self.outputs.get_mut(index).map(std::mem::take).unwrap_or_default()
    }
}
