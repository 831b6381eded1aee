//! The little of a program that matters for finding its tools, its names and its command line, the same for every language.

use crate::limits::MAX_NESTING;
use crate::syntax::SyntaxError;
use crate::text::Span;

pub struct Code {
    pub span: Span,
    pub kind: Kind,
    /// How many levels of code it has.
    pub height: usize,
}

pub enum Kind {
    /// The span leaves out the quotes.
    Text(String),
    Number(String),
    Bool(bool),
    Null,
    Name(String),
    Member(Box<Code>, String),
    /// A subscript, or a type with its arguments: `list[str]`, `List<String>`.
    Index(Box<Code>, Vec<Code>),
    /// Also a constructor or a struct's literal. Named arguments and fields are one last `Object`.
    Call(Box<Code>, Vec<Code>),
    Array(Vec<Code>),
    Object(Vec<Field>),
    /// A template, or a chain of `+`.
    Join(Vec<Code>),
    /// `A | B`.
    Union(Vec<Code>),
    Spread(Box<Code>),
    Function(Box<Function>),
    Class(Box<Class>),
    /// An interface, a trait, an enum or a namespace. It has members, and no tool is made of it.
    Type(Box<Class>),
    /// A declaration or an assignment.
    Bind(Box<Variable>),
    /// What a name is imported as: a module's path as it is written, and a member of it.
    Import(String, Option<String>),
    /// A list, and what is done with each of its items.
    Loop(Box<Code>, Box<Function>),
    Return(Box<Code>),
    /// With the name of the error.
    Catch(Option<String>, Vec<Code>),
    /// Code that may not run. In an expression, the condition comes first.
    Branch(Vec<Code>),
    /// Anything else, with what is inside it.
    Other(Vec<Code>),
}

pub struct Field {
    /// A plain key is a `Text`. Nothing for a spread.
    pub key: Option<Code>,
    pub value: Code,
}

impl Field {
    pub fn named(name: &str, span: Span, value: Code) -> Self {
        Self { key: Some(Code::text(span, name)), value }
    }

    /// Its key, unless that is computed.
    pub fn name(&self) -> Option<(&str, Span)> {
        self.key.as_ref().and_then(|key| Some((key.as_text()?, key.span)))
    }
}

/// A variable, a field of a class, or a parameter.
#[derive(Default)]
pub struct Variable {
    pub name: String,
    pub span: Span,
    /// Its type.
    pub annotation: Option<Code>,
    pub value: Option<Code>,
    pub decorators: Vec<Code>,
}

impl Variable {
    pub fn new(name: &str, span: Span) -> Self {
        Self { name: name.to_owned(), span, ..Self::default() }
    }

    /// Through Pydantic's `Field(…)`, and `field(…)` of a dataclass.
    pub fn default_value(&self) -> Option<&Code> {
        let value = self.value.as_ref()?;
        if value.last_name().eq_ignore_ascii_case("field") {
            value.keyword("default").or(value.positional())
        } else {
            Some(value)
        }
    }
}

#[derive(Default)]
pub struct Function {
    pub name: Option<(String, Span)>,
    /// Also attributes and annotations. A doc comment is a call of `doc`.
    pub decorators: Vec<Code>,
    pub parameters: Vec<Variable>,
    /// Only where a name depends on it. Of several, the first.
    pub result_type: Option<Code>,
    /// How many arguments it takes at most, if that is known.
    pub most_arguments: Option<usize>,
    /// It has Python's `**keywords`.
    pub takes_any_keyword: bool,
    /// How many results it has, in Go.
    pub results: Option<usize>,
    /// The keys that its first parameter is taken apart into, as in `({ id }) =>`.
    pub picked: Vec<(String, Span)>,
    /// The same for the second of a pair, as in `([name, { id }]) =>`.
    pub picked_from_second: Vec<(String, Span)>,
    pub body: Vec<Code>,
}

impl Function {
    /// What it returns, if it has nothing else but a docstring.
    pub fn only_result(&self) -> Option<&Code> {
        match &self.body[..] {
            [Code { kind: Kind::Text(_), .. }, last] | [last] if let Kind::Return(result) = &last.kind => Some(result),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Class {
    pub name: String,
    pub decorators: Vec<Code>,
    pub bases: Vec<Code>,
    pub body: Vec<Code>,
}

impl Class {
    /// Its fields and methods.
    pub fn members(&self) -> impl Iterator<Item = &Variable> {
        self.body.iter().filter_map(|code| if let Kind::Bind(member) = &code.kind { Some(&**member) } else { None })
    }
}

/// The first of the decorators that has one of these names.
pub fn decorator<'c>(decorators: &'c [Code], names: &[&str]) -> Option<&'c Code> {
    decorators.iter().find(|decorator| names.contains(&decorator.last_name()))
}

impl Kind {
    /// For a literal that is a map if any of its entries has a key.
    pub fn map_or_list(entries: Vec<Field>) -> Self {
        match entries.iter().any(|entry| entry.key.is_some()) {
            true => Self::Object(entries),
            false => Self::Array(entries.into_iter().map(|entry| entry.value).collect()),
        }
    }
}

impl Code {
    pub fn new(span: Span, kind: Kind) -> Self {
        let mut code = Self { span, kind, height: 0 };
        let mut highest = 0;
        code.each_child(&mut |child| highest = highest.max(child.height));
        code.height = highest + 1;
        code
    }

    pub fn text(span: Span, text: &str) -> Self {
        Self::new(span, Kind::Text(text.to_owned()))
    }

    pub fn bind(name: &str, span: Span, value: Option<Code>) -> Self {
        Self::new(span, Kind::Bind(Box::new(Variable { value, ..Variable::new(name, span) })))
    }

    /// The product of some factors, which is a call of `*`.
    pub fn product(span: Span, factors: Vec<Code>) -> Kind {
        Kind::Call(Box::new(Self::new(span, Kind::Name("*".to_owned()))), factors)
    }

    /// The last name of a member or a plain name, as it is written.
    pub fn name_span(&self) -> Span {
        Span::new(self.span.end().saturating_sub(self.last_name().len()), self.span.end())
    }

    /// Its first character.
    pub fn head(&self) -> Span {
        Span::new(self.span.start(), self.span.start() + 1)
    }

    /// `c` of `a.b.c`, or of a call to it.
    pub fn last_name(&self) -> &str {
        match &self.kind {
            Kind::Name(name) | Kind::Member(_, name) => name,
            Kind::Call(inner, _) | Kind::Index(inner, _) => inner.last_name(),
            _ => "",
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Kind::Text(text) = &self.kind { Some(text) } else { None }
    }

    pub fn is_object(&self) -> bool {
        matches!(self.kind, Kind::Object(_))
    }

    /// None, unless it is a call.
    pub fn arguments(&self) -> &[Code] {
        if let Kind::Call(_, arguments) = &self.kind { arguments } else { &[] }
    }

    /// A named argument of a call.
    pub fn keyword(&self, key: &str) -> Option<&Code> {
        self.arguments().last()?.field(key)
    }

    pub fn first_keyword(&self, keys: &[&str]) -> Option<&Code> {
        keys.iter().find_map(|key| self.keyword(key))
    }

    /// The first argument of a call, unless it is named.
    pub fn positional(&self) -> Option<&Code> {
        self.arguments().first().filter(|first| !first.is_object())
    }

    /// The first argument of a method in a chain of calls: 5 for `default` in `a.default(5).b()`.
    pub fn given_to(&self, method: &str) -> Option<&Code> {
        let Kind::Call(callee, arguments) = &self.kind else { return None };
        let Kind::Member(receiver, name) = &callee.kind else { return None };
        if name == method { arguments.first() } else { receiver.given_to(method) }
    }

    pub fn field(&self, key: &str) -> Option<&Code> {
        let Kind::Object(fields) = &self.kind else { return None };
        fields.iter().rfind(|field| field.name().is_some_and(|(name, _)| name == key)).map(|field| &field.value)
    }

    pub fn first_field(&self, keys: &[&str]) -> Option<&Code> {
        keys.iter().find_map(|key| self.field(key))
    }

    pub fn each_child<'c>(&'c self, visit: &mut dyn FnMut(&'c Code)) {
        match &self.kind {
            Kind::Text(_) | Kind::Number(_) | Kind::Bool(_) | Kind::Null | Kind::Name(_) | Kind::Import(..) => {}
            Kind::Member(inner, _) | Kind::Spread(inner) | Kind::Return(inner) => visit(inner),
            Kind::Index(first, rest) | Kind::Call(first, rest) => std::iter::once(&**first).chain(rest).for_each(visit),
            Kind::Array(all)
            | Kind::Join(all)
            | Kind::Union(all)
            | Kind::Catch(_, all)
            | Kind::Branch(all)
            | Kind::Other(all) => all.iter().for_each(visit),
            Kind::Object(fields) => fields.iter().for_each(|field| visit(&field.value)),
            Kind::Function(function) => function.body.iter().for_each(visit),
            Kind::Loop(list, each) => std::iter::once(&**list).chain(&each.body).for_each(visit),
            Kind::Class(class) | Kind::Type(class) => class.body.iter().for_each(visit),
            Kind::Bind(variable) => variable.value.iter().for_each(visit),
        }
    }

    /// Visits all inside it, but not the insides of functions and classes.
    pub fn each_local<'c>(&'c self, visit: &mut dyn FnMut(&'c Code)) {
        self.each_child(&mut |child| {
            visit(child);
            if !matches!(child.kind, Kind::Function(_) | Kind::Class(_) | Kind::Type(_)) {
                child.each_local(visit);
            }
        });
    }
}

/// The parsers recurse on every bracket, so the plainest way to exhaust their stack is refused before they start.
pub fn refuse_deep_brackets(text: &str) -> Result<(), SyntaxError> {
    let mut unclosed = 0;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' | b'[' | b'{' if unclosed == MAX_NESTING => return Err(SyntaxError::too_deep(Span::new(at, at + 1))),
            b'(' | b'[' | b'{' => unclosed += 1,
            b')' | b']' | b'}' => unclosed = 0,
            _ => {}
        }
    }
    Ok(())
}
