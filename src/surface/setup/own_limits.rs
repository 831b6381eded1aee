//! What a project's own settings change about a client's limits.

use crate::surface::Surface;
use crate::surface::clients::{self, Client};
use crate::syntax::Value;

/// The value that `keys` lead to, in the project's settings for a client.
fn setting<'a>(surface: &Surface<'a>, client: &str, keys: &[&str]) -> Option<&'a Value<'a>> {
    let files = clients::by_id(client)?.places.settings;
    files.iter().find_map(|path| keys.iter().try_fold(surface.file(path)?.root()?, |value, key| value.get(key)))
}

pub fn number<T: serde::de::DeserializeOwned>(surface: &Surface, client: &str, keys: &[&str]) -> Option<T> {
    serde_json::from_str(&setting(surface, client, keys)?.scalar()?.replace('_', "")).ok()
}

/// The name of its instruction file, and the bytes of it that are read.
pub fn instruction_file(surface: &Surface, client: &Client) -> Option<(&'static str, usize)> {
    let (name, cap) = client.instruction_file?;
    Some((name, number(surface, client.id, &["project_doc_max_bytes"]).unwrap_or(cap)))
}

/// The characters of a skill's description that are listed, if the project sets them.
pub fn skill_description(surface: &Surface, client: &str) -> Option<usize> {
    number(surface, client, &["skillListingMaxDescChars"]).filter(|length| *length > 0)
}

/// The further names that a client's settings give its instruction files.
pub fn instruction_names<'a>(settings: &'a Value<'a>) -> impl Iterator<Item = &'a str> {
    let geminis = settings.get("context").and_then(|context| context.get("fileName"));
    let names = geminis.into_iter().chain(settings.get("project_doc_fallback_filenames"));
    names.flat_map(|names| names.items().iter().chain([names])).filter_map(Value::as_str)
}
