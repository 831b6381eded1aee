use std::borrow::Cow;

use crate::text::order::ranks;
use crate::text::{Span, Str, names};

/// Data from JSON, YAML, TOML or source code. A string's span leaves out its quotes.
#[derive(Debug, Clone)]
pub struct Value<'a> {
    pub span: Span,
    pub data: Data<'a>,
}

#[derive(Debug, Clone)]
pub enum Data<'a> {
    Null,
    Bool(bool),
    Number(Cow<'a, str>),
    String(Cow<'a, str>),
    Array(Vec<Value<'a>>),
    Object(Vec<Member<'a>>),
    /// There is a value, but only running code would tell which.
    Unknown,
}

#[derive(Debug, Clone)]
pub struct Member<'a> {
    pub key: Cow<'a, str>,
    pub key_span: Span,
    pub value: Value<'a>,
    /// In a large object, the members' indexes in the order of their keys are kept here, one in each member.
    sorted: u32,
}

/// From this size, an object is searched by halving.
const LARGE_OBJECT: usize = 32;

impl<'a> Member<'a> {
    pub fn new(key: Cow<'a, str>, key_span: Span, value: Value<'a>) -> Self {
        Self { key, key_span, value, sorted: 0 }
    }

    /// The key of an `Unknown` member that stands for members that could not be read, such as `...rest`.
    pub const SPREAD: &'static str = "...";

    pub fn name(&self) -> Str<'_> {
        Str { text: &self.key, span: self.key_span }
    }
}

impl<'a> Value<'a> {
    pub fn new(span: Span, mut data: Data<'a>) -> Self {
        if let Data::Object(members) = &mut data
            && members.len() >= LARGE_OBJECT
        {
            let order = ranks(members.len(), &|a, b| members[a].key.cmp(&members[b].key));
            members.iter_mut().zip(order).for_each(|(member, index)| member.sorted = index as u32);
        }
        Self { span, data }
    }

    /// The last member of that name, as JSON readers take it.
    pub fn member(&self, key: &str) -> Option<&Member<'a>> {
        let members = self.members();
        if members.len() < LARGE_OBJECT {
            return members.iter().rfind(|member| member.key == key);
        }
        let after = members.partition_point(|slot| *members[slot.sorted as usize].key <= *key);
        Some(&members[members[after.checked_sub(1)?].sorted as usize]).filter(|member| member.key == key)
    }

    /// A member that was likely meant to be `key`.
    pub fn misspelt(&self, key: &str) -> Option<&Member<'a>> {
        self.members().iter().find(|member| member.key != key && names::misspelling_of(&member.key, [key]).is_some())
    }

    pub fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.member(key).map(|member| &member.value)
    }

    pub fn has(&self, key: &str) -> bool {
        self.member(key).is_some()
    }

    pub fn first_of(&self, keys: &[&str]) -> Option<&Value<'a>> {
        keys.iter().find_map(|key| self.get(key))
    }

    pub fn members(&self) -> &[Member<'a>] {
        if let Data::Object(members) = &self.data { members } else { &[] }
    }

    pub fn items(&self) -> &[Value<'a>] {
        if let Data::Array(items) = &self.data { items } else { &[] }
    }

    pub fn members_of(&self, key: &str) -> &[Member<'a>] {
        self.get(key).map_or(&[], Value::members)
    }

    pub fn items_of(&self, key: &str) -> &[Value<'a>] {
        self.get(key).map_or(&[], Value::items)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Data::String(text) = &self.data { Some(text) } else { None }
    }

    pub fn string(&self) -> Option<Str<'_>> {
        self.as_str().map(|text| Str { text, span: self.span })
    }

    pub fn str_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    pub fn string_of(&self, key: &str) -> Option<Str<'_>> {
        self.get(key)?.string()
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Data::Bool(value) = self.data { Some(value) } else { None }
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.get(key).and_then(Value::as_bool) == Some(true)
    }

    /// A string, number, boolean or null, as prose would spell it.
    pub fn scalar(&self) -> Option<&str> {
        match &self.data {
            Data::String(text) | Data::Number(text) => Some(text),
            Data::Bool(value) => Some(if *value { "true" } else { "false" }),
            Data::Null => Some("null"),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    pub fn is_object(&self) -> bool {
        matches!(self.data, Data::Object(_))
    }

    pub fn is_array(&self) -> bool {
        matches!(self.data, Data::Array(_))
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.data, Data::Unknown)
    }

    /// Whether it may have members or items beyond those that were read.
    pub fn is_open(&self) -> bool {
        self.is_unknown()
            || self.get(Member::SPREAD).is_some_and(Value::is_unknown)
            || self.items().iter().any(Value::is_unknown)
    }

    /// The opening bracket of a container, or all of a scalar: enough to point at.
    pub fn head(&self) -> Span {
        let is_container = self.is_object() || self.is_array();
        if is_container { Span::new(self.span.start(), self.span.end().min(self.span.start() + 1)) } else { self.span }
    }

    pub fn type_name(&self) -> &'static str {
        match self.data {
            Data::Null => "null",
            Data::Bool(_) => "a boolean",
            Data::Number(_) => "a number",
            Data::String(_) => "a string",
            Data::Array(_) => "an array",
            Data::Object(_) => "an object",
            Data::Unknown => "unknown",
        }
    }

    /// The way to the innermost member or item at a byte of JSON, such as `.servers[0].name`.
    pub fn path_to(&self, byte: usize) -> String {
        // A string's span leaves out its quotes.
        let end = |value: &Value| value.span.end() + usize::from(value.as_str().is_some());
        let member = self.members().iter().find(|member| (member.key_span.start()..end(&member.value)).contains(&byte));
        let item = self.items().iter().enumerate().find(|(_, item)| (item.span.start()..end(item)).contains(&byte));
        let in_member = member.map(|member| format!(".{}{}", member.key, member.value.path_to(byte)));
        in_member.or(item.map(|(index, item)| format!("[{index}]{}", item.path_to(byte)))).unwrap_or_default()
    }

    /// Visits this value and all inside it.
    pub fn walk<'s>(&'s self, visit: &mut dyn FnMut(&'s Value<'a>)) {
        visit(self);
        self.items()
            .iter()
            .chain(self.members().iter().map(|member| &member.value))
            .for_each(|child| child.walk(visit));
    }
}
