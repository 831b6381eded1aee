//! Takes a project's paths in and a report out, each in two ways, so that the benchmark can time them.

use ax_check::api::{Report, Tree};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn paths_from_text(json: &str) -> Result<usize, JsError> {
    Ok(serde_json::from_str::<Tree>(json)?.paths.len())
}

#[wasm_bindgen]
pub fn paths_from_value(tree: JsValue) -> Result<usize, JsError> {
    Ok(serde_wasm_bindgen::from_value::<Tree>(tree)?.paths.len())
}

#[wasm_bindgen]
pub struct HeldReport(Report);

#[wasm_bindgen]
impl HeldReport {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<HeldReport, JsError> {
        Ok(Self(serde_json::from_str(json)?))
    }

    pub fn as_text(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0)?)
    }

    pub fn as_value(&self) -> Result<JsValue, JsError> {
        Ok(serde_wasm_bindgen::to_value(&self.0)?)
    }
}
