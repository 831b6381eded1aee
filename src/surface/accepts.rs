//! Whether a schema accepts a value, by its type, its list of values and its bounds.

use super::schema::{self, Facets};
use crate::syntax::{Data, Value, json};
use crate::text::phrase;

/// Each has what the schema wants, as a message says it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refusal {
    Type(String),
    Value(String),
    Least(String),
    Most(String),
}

/// Nothing if it does, or if a part of the schema was not read.
pub fn refusal<'a>(root: &'a Value<'a>, schema: &'a Value<'a>, value: &Value) -> Option<Refusal> {
    let facets = Some(Facets::of(root, schema)).filter(|facets| !facets.is_partial)?;
    let types = facets.types();
    if facets.has_known_types() && !types.is_empty() && !types.iter().any(|kind| fits(value, kind)) {
        return Some(Refusal::Type(phrase::join(&types, "or")));
    }
    if let Some(items) = facets.get("items").filter(|_| types == ["array"]) {
        // A string in a list may stand for anything.
        let mut known = value.items().iter().filter(|item| !item.is_unknown() && item.as_str().is_none());
        let wanted =
            known.find_map(|item| refusal(root, items, item).filter(|refusal| matches!(refusal, Refusal::Type(_))));
        return wanted
            .map(|_| Refusal::Type(format!("array of {}", phrase::join(&Facets::of(root, items).types(), "or"))));
    }
    let given = value.scalar()?;
    if let Some(values) = facets.values().filter(|values| !values.iter().any(|known| same(known, given))) {
        return Some(Refusal::Value(phrase::names(&values)));
    }
    // Of several branches, each may have bounds of its own.
    let is_single =
        facets.schemas.iter().filter(|branch| schema::types(branch).any(|kind| kind != "null")).count() == 1;
    let number = json::number(given).filter(|_| is_single && matches!(value.data, Data::Number(_)))?;
    let past = |key, is_past: fn(&f64, &f64) -> bool| {
        facets
            .get(key)?
            .scalar()
            .filter(|bound| json::number(bound).is_some_and(|bound| is_past(&number, &bound)))
            .map(str::to_owned)
    };
    past("minimum", f64::lt).map(Refusal::Least).or(past("maximum", f64::gt).map(Refusal::Most))
}

fn same(first: &str, second: &str) -> bool {
    first == second || json::number(first).is_some_and(|number| json::number(second) == Some(number))
}

/// An unknown type fits anything: it is a fault of its own.
fn fits(value: &Value, kind: &str) -> bool {
    match (kind.to_ascii_lowercase().as_str(), &value.data) {
        ("integer", Data::Number(number)) => json::number(number).is_none_or(|number| number.fract() == 0.0),
        ("string", Data::String(_))
        | ("number", Data::Number(_))
        | ("boolean", Data::Bool(_))
        | ("array", Data::Array(_))
        | ("object", Data::Object(_)) => true,
        (kind, _) => !schema::TYPES.contains(&kind),
    }
}
