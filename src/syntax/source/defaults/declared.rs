//! Variables that a type or a schema declares, for a library to read.

use super::variables::is_name;
use super::{Held, Holder, Reader, Setting};
use crate::syntax::source::code::{Class, Code, Field, Variable};
use crate::syntax::source::scope::Scoped;

impl Reader<'_> {
    /// `PORT: z.number().default(80)`, and named arguments such as `envvar="PORT", default=80`.
    pub(super) fn in_object<'c>(&mut self, at: &Scoped<'c>, fields: &'c [Field]) {
        for field in fields {
            if let Some(((name, span), default)) =
                field.name().filter(|(name, _)| is_name(name)).zip(field.value.given_to("default"))
            {
                self.add(Holder::Variable, name, span, &at.with(default));
            }
        }
        let name = at.code.first_field(&["envvar", "env"]).and_then(Code::as_text).filter(|name| is_name(name));
        if let Some((name, default)) = name.zip(at.code.first_field(&["default", "default_value", "default_value_t"])) {
            self.add(Holder::Variable, name, at.code.span, &at.with(default));
        }
    }

    pub(super) fn in_class<'c>(&mut self, at: &Scoped<'c>, class: &'c Class) {
        let is_settings = class.bases.iter().any(|base| base.last_name().ends_with("Settings"));
        let after_key = at.code.span.slice(self.text).split_once("env_prefix").map(|(_, rest)| rest);
        let prefix = after_key.map_or(Some(""), |rest| rest.split(['"', '\'']).nth(1));
        for field in class.members() {
            // Rust's attributes, and Go's tags.
            for argument in field.decorators.iter().flat_map(Code::arguments) {
                self.variables(&at.with(argument));
                self.found.extend(in_tag(field, argument));
            }
            if let Some(default) = field.default_value().filter(|_| is_settings && field.annotation.is_some())
                && let Some(name) = pydantic_name(field, prefix)
            {
                self.add(Holder::Variable, &name, field.span, &at.with(default));
            }
        }
    }
}

/// `env:"PORT" envDefault:"80"`.
fn in_tag(field: &Variable, tag: &Code) -> Option<Setting> {
    let parts: Vec<&str> = tag.as_text()?.split('"').collect();
    let value_of =
        |keys: &[&str]| parts.chunks_exact(2).find(|pair| keys.contains(&pair[0].trim())).map(|pair| pair[1]);
    let name = value_of(&["env:", "envconfig:"])?.split(',').next()?.to_owned();
    let value = Held::Known(value_of(&["envDefault:", "default:", "env-default:"])?.to_owned(), tag.span);
    Some(Setting { holder: Holder::Variable, name, span: field.span, value })
}

fn pydantic_name(field: &Variable, prefix: Option<&str>) -> Option<String> {
    match field.value.as_ref()?.first_keyword(&["validation_alias", "alias", "env"]) {
        Some(alias) => alias.as_text().map(str::to_ascii_uppercase),
        None => Some(format!("{}{}", prefix?, field.name).to_ascii_uppercase()),
    }
}
