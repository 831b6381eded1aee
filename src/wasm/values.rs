//! Arguments and results cross as JavaScript values. Those that grow with a project are JSON text inside such a value,
//! since one long string crosses faster than many short ones.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

/// An `Err` says which argument is wrong.
pub type Answer = Result<JsValue, String>;

fn message(error: serde_wasm_bindgen::Error) -> String {
    js_sys::Error::from(JsValue::from(error)).message().into()
}

pub fn read<T: DeserializeOwned>(value: JsValue) -> Result<T, String> {
    serde_wasm_bindgen::from_value(value).map_err(message)
}

pub fn write(value: &impl Serialize) -> Answer {
    value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true)).map_err(message)
}

/// `root` is the argument's name in an error.
pub fn read_json<T: DeserializeOwned>(root: &str, text: JsValue) -> Result<T, String> {
    crate::api::from_json(root, &read::<String>(text)?)
}

pub fn write_json(value: &impl Serialize) -> Answer {
    write(&serde_json::to_string(value).map_err(|error| error.to_string())?)
}
