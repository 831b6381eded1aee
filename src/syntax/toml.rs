use std::borrow::Cow;

use toml::Spanned;
use toml::de::DeValue;

use super::{Data, Member, SyntaxError, Value};
use crate::text::Span;

pub fn parse(text: &str) -> Result<Value<'_>, SyntaxError> {
    let table = toml::de::DeTable::parse(text)
        .map_err(|error| SyntaxError::new(error.span().unwrap_or_default().into(), error.message()))?;
    Ok(convert(Spanned::new(table.span(), DeValue::Table(table.into_inner()))))
}

fn convert(value: Spanned<DeValue<'_>>) -> Value<'_> {
    let span = Span::from(value.span());
    let data = match value.into_inner() {
        DeValue::String(text) => return Value::new(Span::new(span.start() + 1, span.end() - 1), Data::String(text)),
        DeValue::Integer(number) => Data::Number(Cow::Owned(number.as_str().to_owned())),
        DeValue::Float(number) => Data::Number(Cow::Owned(number.as_str().to_owned())),
        DeValue::Boolean(value) => Data::Bool(value),
        DeValue::Datetime(_) => Data::Unknown,
        DeValue::Array(items) => Data::Array(items.into_iter().map(convert).collect()),
        DeValue::Table(table) => Data::Object(
            table
                .into_iter()
                .map(|(key, value)| Member::new(key.get_ref().clone(), key.span().into(), convert(value)))
                .collect(),
        ),
    };
    Value::new(span, data)
}
