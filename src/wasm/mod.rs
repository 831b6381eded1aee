//! The only module that knows JavaScript. It compiles natively too, so that the compiler sees what it uses.
//! pkg/core/glue.d.ts has the same exports, as types.

#[cfg(feature = "source")]
mod hosts;
mod values;

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::api::About;
use crate::from_json;
use crate::limits::MAX_FILE_BYTES;
use crate::session::Session;
use crate::surface::clients::CLIENTS;
use values::{Answer, file, json};

/// Files and options, and what can be done with them. A single call has one of its own, which is freed afterwards.
#[wasm_bindgen]
pub struct Workspace(Session);

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(constructor)]
    pub fn new(is_lasting: bool) -> Self {
        Self(Session::new(if is_lasting { crate::Workspace::lasting() } else { crate::Workspace::default() }))
    }

    /// Growing the memory is slow, and the allocator would do it 64 KiB at a time.
    pub fn reserve(&self, bytes: usize) {
        let mut room: Vec<u8> = Vec::new();
        // If there is not so much, the allocator grows as it needs to.
        let _ = room.try_reserve_exact(bytes);
        std::hint::black_box(room);
    }

    pub fn add(&self, path: String, content: Vec<u8>, is_text: bool, role: Option<String>) -> Answer<()> {
        let role = role.map(|role| from_json("role", &format!("{role:?}"))).transpose()?;
        self.0.workspace().add(file(path, content, is_text, role));
        Ok(())
    }

    pub fn remove(&self, paths: &str) -> Answer<()> {
        self.0.workspace().remove(&from_json::<Vec<String>>("paths", paths)?);
        Ok(())
    }

    pub fn configure(&self, options: &str) -> Answer<()> {
        self.0.workspace().configure(from_json("options", options)?);
        Ok(())
    }

    pub fn check(&self) -> Answer<String> {
        json(&self.0.workspace().check()?)
    }

    pub fn inspect(&self) -> Answer<String> {
        let workspace = self.0.workspace();
        json(&crate::inspect_surface(workspace.files(), &workspace.options)?)
    }

    pub fn format(&self, report: &str, options: &str) -> Answer<String> {
        Ok(crate::format_report(
            &from_json("report", report)?,
            self.0.workspace().files(),
            &from_json("options", options)?,
        )?)
    }

    pub fn fix(&self, report: &str, options: &str) -> Answer<Array> {
        let fixed = crate::apply_fixes(
            self.0.workspace().files(),
            &from_json("report", report)?,
            &from_json("options", options)?,
        );
        Ok(fixed
            .iter()
            .map(|(index, bytes)| Array::of2(&(*index as u32).into(), &Uint8Array::from(&bytes[..])))
            .collect())
    }
}

#[wasm_bindgen]
pub fn about() -> Answer<String> {
    let clients = CLIENTS.iter().map(|client| client.id.to_owned()).collect();
    json(&About { version: env!("CARGO_PKG_VERSION").to_owned(), max_file_bytes: MAX_FILE_BYTES as u32, clients })
}

#[wasm_bindgen]
pub fn rules(house: &str) -> Answer<String> {
    json(&crate::rules(&from_json::<Vec<_>>("options.houseRules", house)?))
}

#[wasm_bindgen]
pub fn baseline(report: &str) -> Answer<String> {
    json(&crate::create_baseline(&from_json("report", report)?))
}

#[cfg(panic = "abort")]
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(throw_panic));
}

/// Without this a panic reaches the caller as a bare "unreachable". The host may catch the error and go on, so the
/// console gets it too, with its stack.
#[cfg(panic = "abort")]
fn throw_panic(panic: &std::panic::PanicHookInfo) {
    let place = panic.location().map_or_else(String::new, ToString::to_string);
    // The message may quote a user's file.
    let cause = crate::text::sanitize::sanitize(panic.payload_as_str().unwrap_or_default());
    let error = js_sys::Error::new(&format!("a panic at {place}: {cause}"));
    web_sys::console::error_1(&error);
    wasm_bindgen::throw_val(error.into());
}
