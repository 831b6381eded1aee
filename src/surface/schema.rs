//! Reading JSON Schema: subschemas, local references, and the properties that an object may have.

use std::borrow::Cow;

use crate::syntax::{Member, Value};
use crate::text::order::distinct;
use crate::text::paths::percent_decode;

pub const TYPES: [&str; 7] = ["string", "number", "integer", "boolean", "object", "array", "null"];
pub const COMBINATORS: [&str; 3] = ["allOf", "anyOf", "oneOf"];
/// References may form cycles, or fan out. One question never follows more than this many.
const MAX_STEPS: usize = 200;

/// A subschema, with the name of the property that it describes, if any.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub schema: &'a Value<'a>,
    pub property: Option<&'a Member<'a>>,
    /// The outermost schema that applies to the same value, through `allOf`, `if` and their like.
    pub host: &'a Value<'a>,
}

/// Visits a schema and every subschema in it. A property that is named like a keyword is no keyword.
pub fn walk<'a>(root: &'a Value<'a>, visit: &mut dyn FnMut(Node<'a>)) {
    walk_from(Node { schema: root, property: None, host: root }, visit);
}

fn walk_from<'a>(node: Node<'a>, visit: &mut dyn FnMut(Node<'a>)) {
    visit(node);
    let nested = |schema, property| Node { schema, property, host: schema };
    for Member { key, value, .. } in node.schema.members() {
        let one_or_many = if value.is_array() { value.items() } else { std::slice::from_ref(value) };
        match &**key {
            "properties" => {
                value.members().iter().for_each(|member| walk_from(nested(&member.value, Some(member)), visit))
            }
            "$defs" | "definitions" | "patternProperties" => {
                value.members().iter().for_each(|member| walk_from(nested(&member.value, None), visit));
            }
            "items" | "prefixItems" | "additionalProperties" | "contains" => {
                one_or_many
                    .iter()
                    .filter(|schema| schema.is_object())
                    .for_each(|schema| walk_from(nested(schema, None), visit));
            }
            "allOf" | "anyOf" | "oneOf" | "not" | "if" | "then" | "else" => {
                one_or_many
                    .iter()
                    .filter(|schema| schema.is_object())
                    .for_each(|schema| walk_from(Node { schema, property: None, ..node }, visit));
            }
            _ => {}
        }
    }
}

/// The target of a reference such as `#/$defs/Place`.
pub fn resolve<'a>(root: &'a Value<'a>, reference: &str) -> Option<&'a Value<'a>> {
    let pointer = percent_decode(reference.strip_prefix('#')?);
    if pointer.is_empty() {
        return Some(root);
    }
    pointer.strip_prefix('/')?.split('/').try_fold(root, |value, segment| {
        let key = if segment.contains('~') {
            Cow::Owned(segment.replace("~1", "/").replace("~0", "~"))
        } else {
            Cow::Borrowed(segment)
        };
        value.get(&key).or_else(|| value.items().get(key.parse::<usize>().ok()?))
    })
}

/// A schema together with all that apply to the same value, through references and combinators.
pub struct Facets<'a> {
    pub schemas: Vec<&'a Value<'a>>,
    /// Some could not be read.
    pub is_partial: bool,
}

impl<'a> Facets<'a> {
    pub fn of(root: &'a Value<'a>, schema: &'a Value<'a>) -> Self {
        let mut facets = Self { schemas: vec![schema], is_partial: false };
        let mut next = 0;
        while let Some(&schema) = facets.schemas.get(next) {
            next += 1;
            facets.is_partial |= schema.is_open();
            for Member { key, value, .. } in schema.members() {
                match &**key {
                    "$ref" => match value.as_str().and_then(|reference| resolve(root, reference)) {
                        Some(target) if facets.schemas.iter().any(|seen| std::ptr::eq(*seen, target)) => {}
                        Some(target) => facets.schemas.push(target),
                        None => facets.is_partial = true,
                    },
                    "allOf" | "anyOf" | "oneOf" => facets.schemas.extend(value.items().iter().take(MAX_STEPS)),
                    "then" | "else" => facets.schemas.push(value),
                    "properties" => facets.is_partial |= value.is_open(),
                    _ => {}
                }
            }
            if facets.schemas.len() > MAX_STEPS {
                facets.is_partial = true;
                break;
            }
        }
        facets
    }

    pub fn properties(&self) -> impl Iterator<Item = &'a Member<'a>> {
        self.schemas
            .iter()
            .flat_map(|schema| schema.members_of("properties"))
            .filter(|member| member.key != Member::SPREAD)
    }

    pub fn property(&self, name: &str) -> Option<&'a Value<'a>> {
        self.schemas.iter().find_map(|schema| schema.get("properties")?.get(name))
    }

    pub fn get(&self, keyword: &str) -> Option<&'a Value<'a>> {
        self.schemas.iter().find_map(|schema| schema.get(keyword))
    }

    /// Whether the listed properties are all that the author had in mind.
    pub fn lists_all_properties(&self) -> bool {
        let takes_more = |schema: &&Value| {
            schema.has("patternProperties")
                || schema.get("additionalProperties").is_some_and(|more| more.as_bool() != Some(false))
        };
        !self.is_partial && self.get("properties").is_some_and(Value::is_object) && !self.schemas.iter().any(takes_more)
    }

    /// The JSON types that it allows; empty if it does not say.
    pub fn types(&self) -> Vec<&'a str> {
        distinct(self.schemas.iter().flat_map(|schema| types(schema)))
    }

    /// Whether every branch says what its type is.
    pub fn has_known_types(&self) -> bool {
        let says =
            |schema: &&Value| schema.has("type") || schema.has("$ref") || COMBINATORS.iter().any(|key| schema.has(key));
        !self.is_partial && self.schemas.iter().all(says)
    }

    /// The values that it allows, if they are a closed set.
    pub fn values(&self) -> Option<Vec<&'a str>> {
        let mut values = Vec::new();
        for schema in &self.schemas {
            match schema.first_of(&["enum", "const"]) {
                Some(list) if list.is_open() => return None,
                Some(list) => values.extend(list.items().iter().chain([list]).filter_map(Value::scalar)),
                None if types(schema).any(|kind| kind != "null") && !COMBINATORS.iter().any(|key| schema.has(key)) => {
                    return None;
                }
                None => {}
            }
        }
        (!self.is_partial && !values.is_empty()).then_some(values)
    }
}

/// What `type` names, be it one string or a list.
pub fn types<'a>(schema: &'a Value<'a>) -> impl Iterator<Item = &'a str> {
    schema.get("type").into_iter().flat_map(|kind| kind.items().iter().chain([kind])).filter_map(Value::as_str)
}

pub fn required<'a>(schema: &'a Value<'a>) -> impl Iterator<Item = &'a str> {
    schema.items_of("required").iter().filter_map(Value::as_str)
}
