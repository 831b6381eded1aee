//! The values that one file gives its constants, and those that variables, flags, fields and parameters have by default.

mod declared;
mod variables;

use super::code::{Class, Code, Function, Kind};
use super::evaluate::Evaluator;
use super::scope::{Scope, Scoped};
use crate::syntax::Data;
use crate::text::Span;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Holder {
    /// Of the environment.
    Variable,
    /// Its name has its dashes.
    Flag,
    Constant,
    /// A field of the type with this name, or a parameter of the function.
    Member(String),
    /// What code takes in place of an argument that was left out.
    Fallback,
}

#[derive(Debug, Clone)]
pub enum Held {
    /// As prose would spell it, with its place.
    Known(String, Span),
    /// A constant of another file: the module that it is taken from, if the code says, and its name.
    Borrowed(Option<String>, String),
    Unknown,
}

#[derive(Debug, Clone)]
pub struct Setting {
    pub holder: Holder,
    pub name: String,
    /// Where it is declared or read.
    pub span: Span,
    pub value: Held,
}

/// Calls that only give a value another type.
const CONVERSIONS: &[&str] = &[
    "to_string", "toString", "to_owned", "into", "from", "str", "String", "string", "int", "float", "Number", "Some",
    "Path", "Itoa", "int64", "Duration",
];
/// Calls that make a length of time from a number, with its unit.
const DURATIONS: &[(&str, &str)] = &[
    ("from_secs", "s"),
    ("from_millis", "ms"),
    ("FromSeconds", "s"),
    ("FromMinutes", "m"),
    ("ofSeconds", "s"),
    ("ofMinutes", "m"),
];

pub(super) fn held(evaluator: &Evaluator, written: &Scoped) -> Held {
    let at = written.resolved();
    let inner = |code| evaluator.step(0, || Some(held(evaluator, &at.with(code)))).unwrap_or(Held::Unknown);
    match (&at.code.kind, at.code.arguments(), at.code.last_name()) {
        (Kind::Function(function), ..) => function.only_result().map_or(Held::Unknown, inner),
        (Kind::Call(..), [only], name) if CONVERSIONS.contains(&name) => inner(only),
        (Kind::Call(callee, _), [], name) if CONVERSIONS.contains(&name) => match &callee.kind {
            Kind::Member(receiver, _) => inner(receiver),
            _ => Held::Unknown,
        },
        (Kind::Call(..), [only], name) if let Some((_, unit)) = DURATIONS.iter().find(|(call, _)| *call == name) => {
            match inner(only) {
                Held::Known(number, span) => Held::Known(number + unit, span),
                _ => Held::Unknown,
            }
        }
        _ => {
            let value = evaluator.value(&at);
            match (&value.data, value.scalar(), at.symbol()) {
                (Data::Null, ..) => Held::Unknown,
                (_, Some(scalar), _) => Held::Known(scalar.to_owned(), value.span),
                (_, _, Some(symbol)) => Held::Borrowed(symbol.home().map(str::to_owned), symbol.name().to_owned()),
                _ => Held::Unknown,
            }
        }
    }
}

struct Reader<'t> {
    text: &'t str,
    evaluator: Evaluator,
    found: Vec<Setting>,
}

pub(super) fn read(module: &Code, text: &str) -> Vec<Setting> {
    let mut reader = Reader { text, evaluator: Evaluator::new(text.len()), found: Vec::new() };
    let at = Scoped { code: module, scope: Scope::inside(module, None, Vec::new()) };
    reader.constants(&at);
    reader.walk(&at, "");
    reader.found
}

impl Reader<'_> {
    fn add(&mut self, holder: Holder, name: &str, span: Span, value: &Scoped) {
        let value = held(&self.evaluator, value);
        // `?? ""` only makes a string of it, for other code to give a default.
        if holder != Holder::Variable || !matches!(&value, Held::Known(text, _) if text.is_empty()) {
            self.found.push(Setting { holder, name: name.to_owned(), span, value });
        }
    }

    /// Those of a module or a type. One that is assigned twice is there twice.
    fn constants(&mut self, owner: &Scoped) {
        owner.code.each_local(&mut |code| {
            if let Kind::Bind(variable) = &code.kind
                && let Some(value) = variable.value.as_ref()
                && !matches!(value.kind, Kind::Function(_) | Kind::Class(_) | Kind::Import(..))
            {
                self.add(Holder::Constant, plain(&variable.name), variable.span, &owner.with(value));
            }
        });
    }

    /// `name` is what the code is bound to.
    fn walk(&mut self, at: &Scoped, name: &str) {
        let opens_scope = matches!(at.code.kind, Kind::Function(_) | Kind::Class(_) | Kind::Type(_));
        let inside = if opens_scope { at.entered() } else { at.clone() };
        match &at.code.kind {
            Kind::Function(function) => self.parameters(at, function, name),
            Kind::Class(class) | Kind::Type(class) => {
                self.constants(&inside);
                self.fields(at, class, if class.name.is_empty() { name } else { &class.name });
            }
            _ => self.fallback(at),
        }
        self.variables(at);
        let bound = if let Kind::Bind(variable) = &at.code.kind { plain(&variable.name) } else { "" };
        at.code.each_child(&mut |child| self.walk(&inside.with(child), bound));
    }

    fn parameters<'c>(&mut self, at: &Scoped<'c>, function: &'c Function, owner: &str) {
        for parameter in &function.parameters {
            if let Some(default) = parameter.default_value().map(|value| at.with(value)) {
                self.add(Holder::Member(owner.to_owned()), &parameter.name, parameter.span, &default);
                self.add(Holder::Fallback, &parameter.name, parameter.span, &default);
            }
        }
    }

    fn fields<'c>(&mut self, at: &Scoped<'c>, class: &'c Class, owner: &str) {
        for field in class.members() {
            match field.value.as_ref().map(|value| &value.kind) {
                Some(Kind::Function(constructor)) if matches!(plain(&field.name), "__init__" | "constructor") => {
                    self.parameters(at, constructor, owner);
                }
                Some(Kind::Function(_)) => {}
                _ => {
                    let Some(default) = field.default_value().map(|value| at.with(value)) else { continue };
                    self.add(Holder::Member(owner.to_owned()), plain(&field.name), field.span, &default);
                }
            }
        }
    }

    /// `limit ?? 20`, `{ limit = 20 }` and `arguments.get("limit", 20)`.
    fn fallback(&mut self, at: &Scoped) {
        match (&at.code.kind, at.code.arguments()) {
            (Kind::Branch(parts), _) if let [first, last] = &parts[..] => {
                let name = first.positional().and_then(Code::as_text).unwrap_or(first.last_name());
                if !name.is_empty() && matches!(self.between(first, last), "??" | "||" | "or" | "?:" | "=") {
                    self.add(Holder::Fallback, name, first.span, &at.with(last));
                }
            }
            (_, [key, default]) if at.code.last_name().to_ascii_lowercase().starts_with("get") => {
                key.as_text()
                    .into_iter()
                    .for_each(|name| self.add(Holder::Fallback, name, key.span, &at.with(default)));
            }
            _ => {}
        }
    }

    /// The operator that stands between two operands.
    fn between(&self, first: &Code, second: &Code) -> &str {
        let gap = self.text.get(first.span.end()..second.span.start()).unwrap_or_default();
        gap.trim_matches(|c: char| c.is_whitespace() || "()\"'`".contains(c))
    }
}

fn plain(name: &str) -> &str {
    name.trim_start_matches("this.").trim_start_matches("exports.")
}
