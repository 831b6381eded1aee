//! The value of constant code: literals, constants of the same file, and strings joined from them.

use std::borrow::Cow;
use std::cell::Cell;

use super::code::{Field, Kind};
use super::link::Piece;
use super::scope::Scoped;
use crate::syntax::{Data, Member, Value, json};
use crate::text::Span;

const MAX_DEPTH: usize = 48;
/// Constants that use each other twice grow exponentially, so the work on a file is bounded by its size.
const WORK_A_BYTE: usize = 20;
const LEAST_WORK: usize = 200_000;

pub type Constant = Value<'static>;

pub fn unknown(span: Span) -> Constant {
    Value::new(span, Data::Unknown)
}

pub fn text(span: Span, text: impl Into<Cow<'static, str>>) -> Constant {
    Value::new(span, Data::String(text.into()))
}

pub fn member(key: impl Into<Cow<'static, str>>, value: Constant) -> Member<'static> {
    Member::new(key.into(), value.span, value)
}

pub fn object(span: Span, members: Vec<Member<'static>>) -> Constant {
    Value::new(span, Data::Object(members))
}

/// The member that says that an object has others, which could not be read.
pub fn more(span: Span) -> Member<'static> {
    member(Member::SPREAD, unknown(span))
}

/// A copy that borrows nothing, with each span as `place` gives it. It asks from left to right.
pub fn placed(value: &Value, place: &mut dyn FnMut(Span) -> Span) -> Constant {
    let span = place(value.head());
    let data = match &value.data {
        Data::Array(items) => Data::Array(items.iter().map(|item| placed(item, place)).collect()),
        Data::Object(members) => {
            let copy =
                |one: &Member| Member::new(one.key.to_string().into(), place(one.key_span), placed(&one.value, place));
            Data::Object(members.iter().map(copy).collect())
        }
        Data::String(text) => Data::String(text.to_string().into()),
        Data::Number(number) => Data::Number(number.to_string().into()),
        Data::Bool(value) => Data::Bool(*value),
        Data::Null => Data::Null,
        Data::Unknown => Data::Unknown,
    };
    Value::new(span, data)
}

/// Without the indentation that the lines after the first have in common with the code.
pub fn dedented(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let common = text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let lines: Vec<&str> = text.lines().map(|line| line[indent(line).min(common)..].trim_end()).collect();
    lines.join("\n").trim().to_owned()
}

pub struct Evaluator {
    work_left: Cell<usize>,
    depth: Cell<usize>,
}

impl Evaluator {
    pub fn new(file_bytes: usize) -> Self {
        Self { work_left: Cell::new(LEAST_WORK + file_bytes * WORK_A_BYTE), depth: Cell::new(0) }
    }

    /// Runs one step of any recursive reading, unless the limits are reached.
    pub fn step<T>(&self, work: usize, step: impl FnOnce() -> Option<T>) -> Option<T> {
        // A node of the result costs about as much memory as this many bytes of text.
        const NODE: usize = 8;
        self.work_left.set(self.work_left.get().checked_sub(NODE + work).filter(|_| self.depth.get() < MAX_DEPTH)?);
        self.depth.update(|depth| depth + 1);
        let result = step();
        self.depth.update(|depth| depth - 1);
        result
    }

    pub fn value(&self, code: &Scoped) -> Constant {
        let resolved = code.resolved();
        let size = if let Kind::Text(text) = &resolved.code.kind { text.len() } else { 0 };
        self.step(size, || self.data(&resolved)).unwrap_or_else(|| unknown(code.code.span))
    }

    fn data(&self, at: &Scoped) -> Option<Constant> {
        let data = match &at.code.kind {
            Kind::Text(text) => Data::String(text.clone().into()),
            Kind::Number(number) => Data::Number(number.clone().into()),
            Kind::Bool(value) => Data::Bool(*value),
            Kind::Null => Data::Null,
            Kind::Join(parts) => {
                let values: Vec<Constant> = parts.iter().map(|part| self.value(&at.with(part))).collect();
                values.first()?.as_str()?;
                let joined = values.iter().map(Value::scalar).collect::<Option<String>>()?;
                Data::String(joined.into())
            }
            Kind::Array(items) => {
                let mut values = Vec::new();
                for item in items {
                    let spread =
                        if let Kind::Spread(inner) = &item.kind { Some(self.value(&at.with(inner))) } else { None };
                    match spread.map(|list| list.data) {
                        Some(Data::Array(more)) => values.extend(more),
                        _ => values.push(self.value(&at.with(item))),
                    }
                }
                Data::Array(values)
            }
            Kind::Object(_) => Data::Object(self.members(at, &|value| self.value(value))),
            Kind::Call(callee, arguments) => {
                return self.call(at, &at.with(callee), arguments.first().map(|first| at.with(first)));
            }
            _ => return None,
        };
        Some(Value::new(at.code.span, data))
    }

    /// A string whose unknown parts are all constants of other files.
    pub fn pieces(&self, code: &Scoped) -> Option<Vec<Piece>> {
        let at = code.resolved();
        match &at.code.kind {
            Kind::Join(parts) => {
                let parts =
                    self.step(0, || parts.iter().map(|part| self.pieces(&at.with(part))).collect::<Option<Vec<_>>>());
                Some(parts?.concat())
            }
            _ if let Some(text) = self.value(&at).as_str() => Some(vec![Piece::Text(text.to_owned())]),
            _ => Some(vec![Piece::Constant(at.symbol()?)]),
        }
    }

    /// The few calls that only tidy a constant, and those of a function that only returns one.
    fn call(&self, at: &Scoped, callee: &Scoped, argument: Option<Scoped>) -> Option<Constant> {
        let receiver = || {
            if let Kind::Member(receiver, _) = &callee.code.kind {
                Some(self.value(&callee.with(receiver)))
            } else {
                None
            }
        };
        match callee.code.last_name() {
            "trim" | "strip" => receiver().and_then(|value| Some(text(value.span, value.as_str()?.trim().to_owned()))),
            "dedent" | "cleandoc" => {
                Some(self.value(&argument?)).and_then(|value| Some(text(value.span, dedented(value.as_str()?))))
            }
            "*" => self.product(at),
            "freeze" => Some(self.value(&argument?)),
            "join" => {
                let (first, second) = (receiver()?, self.value(&argument?));
                // Python has the separator first.
                let (list, separator) = if first.is_array() { (first, second) } else { (second, first) };
                let items =
                    list.items().iter().map(Value::as_str).collect::<Option<Vec<_>>>().filter(|_| list.is_array())?;
                let separator = separator.as_str()?;
                self.step(separator.len() * items.len(), || Some(text(at.code.span, items.join(separator))))
            }
            // A part of a schema, as a struct.
            "Schema" | "ToolInputSchema" | "ToolArgumentsSchema" => {
                Some(self.value(&argument.filter(|fields| fields.code.is_object())?))
            }
            _ => Some(self.value(&at.result()?)),
        }
    }

    /// With one of Go's units of time among its factors, it is a string such as `30s`.
    fn product(&self, at: &Scoped) -> Option<Constant> {
        const UNITS: &[(&str, &str)] = &[("Millisecond", "ms"), ("Second", "s"), ("Minute", "m"), ("Hour", "h")];
        let (mut number, mut unit) = (1.0, "");
        for factor in at.code.arguments() {
            match UNITS.iter().find(|(name, _)| *name == factor.last_name()) {
                Some((_, own)) => unit = own,
                None if let Data::Number(digits) = self.value(&at.with(factor)).data => {
                    number *= json::number(&digits)?
                }
                None => return None,
            }
        }
        let written = format!("{number}{unit}").into();
        Some(Value::new(at.code.span, if unit.is_empty() { Data::Number(written) } else { Data::String(written) }))
    }

    /// An object's members with those that it spreads, each value read by `read`.
    pub fn members(&self, at: &Scoped, read: &dyn Fn(&Scoped) -> Constant) -> Vec<Member<'static>> {
        self.fields(at)
            .into_iter()
            .map(|(key, value)| match key {
                Some((key, span)) => Member::new(key.to_owned().into(), span, read(&value)),
                None => more(value.code.span),
            })
            .collect()
    }

    /// An object's fields with those that it spreads. One without a key stands for fields that are not known.
    pub fn fields<'c>(&self, at: &Scoped<'c>) -> Vec<(Option<(&'c str, Span)>, Scoped<'c>)> {
        let object = at.resolved();
        let object = object.result().map_or(object, |result| result.resolved());
        let Kind::Object(fields) = &object.code.kind else { return vec![(None, at.clone())] };
        let expand = |Field { key, value }: &'c Field| match &value.kind {
            Kind::Spread(inner) => self.fields(&object.with(inner)),
            _ => {
                let name = key.as_ref().and_then(|key| Some((object.with(key).resolved().code.as_text()?, key.span)));
                vec![(name, object.with(value))]
            }
        };
        self.step(fields.len(), || Some(fields.iter().flat_map(expand).collect()))
            .unwrap_or_else(|| vec![(None, at.clone())])
    }
}
