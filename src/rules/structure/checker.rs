//! Holds a JSON object to the fields that its reader needs.

use crate::rules::prelude::*;
use crate::surface::SurfaceFile;
use crate::syntax::Value;
use crate::text::Span;

pub const TEXT: &str = "a string";
pub const OBJECT: &str = "an object";
pub const LIST: &str = "an array";

pub struct Checker<'c, 'a> {
    pub file: &'c SurfaceFile<'a>,
    pub findings: &'c mut Findings,
}

impl Checker<'_, '_> {
    pub fn fault(&mut self, span: Span, message: String, help: &str) {
        self.findings.add(self.file.at(span), message, help);
    }

    pub fn allow(&mut self, object: &Value, fields: &[(&str, &str)]) {
        for (key, wanted) in fields {
            if let Some(value) = object.get(key).filter(|value| value.type_name() != *wanted) {
                self.fault(
                    value.head(),
                    format!("`{key}` is {}.", value.type_name()),
                    &format!("It must be {wanted}."),
                );
            }
        }
    }

    pub fn require(&mut self, object: &Value, what: &str, fields: &[(&str, &str)]) {
        let missing: Vec<&str> = fields.iter().map(|(key, _)| *key).filter(|key| !object.has(key)).collect();
        if let Some(first) = missing.first() {
            self.fault(
                object.misspelt(first).map_or(object.head(), |member| member.key_span),
                format!("{what} lacks {}.", phrase::names(&missing)),
                "Add what is required.",
            );
        }
        self.allow(object, fields);
    }

    pub fn choose(&mut self, object: &Value, key: &str, choices: &[&str]) {
        if let Some(value) = object.string_of(key).filter(|value| !choices.contains(&value.text)) {
            self.fault(
                value.span,
                format!("{} is no valid `{key}` here.", code(value.text)),
                &format!("Use {}.", phrase::join(choices, "or")),
            );
        }
    }
}
