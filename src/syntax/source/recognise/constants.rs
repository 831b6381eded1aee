//! Constants that name a tool in another file.

use crate::syntax::source::code::{Code, Kind};
use crate::syntax::source::scope::Scoped;

pub fn is_tool_name(text: &str) -> bool {
    (1..=128).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
}

/// `TOOL_NAME` or `ToolNames.GET`; a lower-case name is a variable, and may hold anything.
pub fn constant_in(written: &str) -> Option<&str> {
    let constant = &written[written
        .split('.')
        .take_while(|part| !part.starts_with(char::is_uppercase))
        .map(|part| part.len() + 1)
        .sum::<usize>()
        .min(written.len())..];
    is_tool_name(constant).then(|| constant.trim_end_matches(".value"))
}

pub fn name_constants(module: &Scoped) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    let mut add = |name: String, value: &Code| match &value.kind {
        Kind::Text(text) if is_tool_name(text) => constants.push((name, text.clone())),
        _ => {}
    };
    module.code.each_child(&mut |code| {
        let Kind::Bind(variable) = &code.kind else { return };
        let (Some(name), Some(value)) = (constant_in(&variable.name), &variable.value) else { return };
        match &value.kind {
            Kind::Object(fields) => fields
                .iter()
                .filter_map(|field| Some((&field.key.as_ref()?.0, &field.value)))
                .for_each(|(key, value)| add(format!("{name}.{key}"), value)),
            Kind::Class(class) => class.body.iter().for_each(|code| {
                if let Kind::Bind(field) = &code.kind {
                    field.value.iter().for_each(|value| add(format!("{name}.{}", field.name), value));
                }
            }),
            _ => add(name.to_owned(), value),
        }
    });
    constants
}
