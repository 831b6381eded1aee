//! The operations of an OpenAPI document, as the tools that servers make of them.

use super::{Data, Member, Value};
use crate::text::Span;

const METHODS: &[&str] = &["get", "put", "post", "delete", "patch", "options", "head"];
/// A longer chain of references is a circle.
const MAX_HOPS: usize = 8;

/// Nothing if it is no such document. An operation without an id is left out, since each server names it in its own way.
pub fn tools<'a>(root: &Value<'a>) -> Option<Vec<Value<'a>>> {
    root.first_of(&["openapi", "swagger"])?;
    let paths = root.get("paths")?.members().iter().map(|path| followed(root, &path.value));
    let operations = paths.flat_map(|path| {
        path.members().iter().filter(|one| METHODS.contains(&&*one.key)).map(move |one| (path, &one.value))
    });
    Some(operations.filter_map(|(path, operation)| tool(root, path, operation)).collect())
}

fn followed<'v, 'a>(root: &'v Value<'a>, value: &'v Value<'a>) -> &'v Value<'a> {
    let target = |value: &&'v Value<'a>| {
        value.str_of("$ref")?.strip_prefix("#/")?.split('/').try_fold(root, |inner, key| inner.get(key))
    };
    std::iter::successors(Some(value), target).take(MAX_HOPS).last().unwrap_or(value)
}

fn member<'a>(key: &'static str, value: Value<'a>) -> Member<'a> {
    Member::new(key.into(), value.span, value)
}

fn unread<'a>(span: Span) -> Member<'a> {
    member(Member::SPREAD, Value::new(span, Data::Unknown))
}

/// What is plain in a parameter's schema. The rest may refer to any part of the document.
fn property<'a>(root: &Value<'a>, schema: &Value<'a>, description: Option<&Value<'a>>) -> Value<'a> {
    let own = followed(root, schema);
    let plain = own.members().iter().filter(|one| {
        matches!(&*one.key, "enum" | "default" | "minimum" | "maximum")
            || one.key == "type" && one.value.as_str() != Some("array")
    });
    let description = description.or(own.get("description")).map(|text| member("description", text.clone()));
    Value::new(schema.span, Data::Object(plain.cloned().chain(description).chain([unread(schema.span)]).collect()))
}

fn tool<'a>(root: &Value<'a>, path: &Value<'a>, operation: &Value<'a>) -> Option<Value<'a>> {
    let (name, span) = (operation.get("operationId").filter(|id| id.as_str().is_some())?, operation.head());
    let (mut properties, mut required) = (Vec::new(), Vec::new());
    for parameter in
        path.items_of("parameters").iter().chain(operation.items_of("parameters")).map(|one| followed(root, one))
    {
        let Some(key) = parameter.string_of("name").filter(|_| parameter.str_of("in") != Some("body")) else {
            properties.push(unread(span));
            continue;
        };
        let schema = property(root, parameter.get("schema").unwrap_or(parameter), parameter.get("description"));
        properties.retain(|known: &Member| known.key != key.text);
        properties.push(Member::new(key.text.to_owned().into(), key.span, schema));
        required.extend(parameter.get("name").filter(|_| parameter.is_true("required")).cloned());
    }
    if let Some(body) = operation.get("requestBody") {
        let schema = followed(root, body).members_of("content").first().and_then(|media| media.value.get("schema"));
        let fields = schema.map_or(&[][..], |schema| followed(root, schema).members_of("properties"));
        properties.extend(
            fields
                .iter()
                .map(|field| Member::new(field.key.clone(), field.key_span, property(root, &field.value, None))),
        );
        // Some servers take the body whole, under a name of their own.
        properties.push(unread(span));
    }
    let schema = vec![
        member("type", Value::new(span, Data::String("object".into()))),
        member("properties", Value::new(span, Data::Object(properties))),
        member("required", Value::new(span, Data::Array(required))),
    ];
    let description = operation.first_of(&["description", "summary"]).map(|text| member("description", text.clone()));
    let members = [member("name", name.clone()), member("inputSchema", Value::new(span, Data::Object(schema)))];
    Some(Value::new(operation.span, Data::Object(members.into_iter().chain(description).collect())))
}
