//! The little of a program that matters for finding tools, the same for every language.

use crate::limits::MAX_NESTING;
use crate::syntax::SyntaxError;
use crate::text::Span;

pub struct Code {
    pub span: Span,
    pub kind: Kind,
}

pub enum Kind {
    /// The span leaves out the quotes.
    Text(String),
    Number(String),
    Bool(bool),
    Null,
    Name(String),
    Member(Box<Code>, String),
    /// A subscript, such as `list[str]`.
    Index(Box<Code>, Vec<Code>),
    /// Python's keyword arguments are one last `Object`.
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
    /// A declaration or an assignment.
    Bind(Box<Variable>),
    Return(Box<Code>),
    /// With the name of the error.
    Catch(Option<String>, Vec<Code>),
    /// Code that may not run, or may run many times.
    Branch(Vec<Code>),
    /// Anything else, with what is inside it.
    Other(Vec<Code>),
}

pub struct Field {
    /// Nothing for a spread or a computed key.
    pub key: Option<(String, Span)>,
    pub value: Code,
}

/// A variable, a field of a class, or a parameter.
pub struct Variable {
    pub name: String,
    pub span: Span,
    pub annotation: Option<Code>,
    pub value: Option<Code>,
}

#[derive(Default)]
pub struct Function {
    pub name: Option<(String, Span)>,
    pub decorators: Vec<Code>,
    pub parameters: Vec<Variable>,
    /// The keys that its first parameter is taken apart into, as in `({ id }) =>`.
    pub picked: Vec<(String, Span)>,
    pub body: Vec<Code>,
}

pub struct Class {
    pub name: String,
    pub bases: Vec<Code>,
    pub body: Vec<Code>,
}

impl Code {
    pub fn new(span: Span, kind: Kind) -> Self {
        Self { span, kind }
    }

    pub fn bind(name: &str, span: Span, value: Option<Code>) -> Self {
        Self::new(span, Kind::Bind(Box::new(Variable { name: name.to_owned(), span, annotation: None, value })))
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

    pub fn field(&self, key: &str) -> Option<&Code> {
        let Kind::Object(fields) = &self.kind else { return None };
        fields.iter().rfind(|field| field.key.as_ref().is_some_and(|(name, _)| name == key)).map(|field| &field.value)
    }

    pub fn first_field(&self, keys: &[&str]) -> Option<&Code> {
        keys.iter().find_map(|key| self.field(key))
    }

    pub fn each_child<'c>(&'c self, visit: &mut dyn FnMut(&'c Code)) {
        match &self.kind {
            Kind::Text(_) | Kind::Number(_) | Kind::Bool(_) | Kind::Null | Kind::Name(_) => {}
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
            Kind::Class(class) => class.body.iter().for_each(visit),
            Kind::Bind(variable) => variable.value.iter().for_each(visit),
        }
    }

    /// Visits all inside it, but not the insides of functions and classes.
    pub fn each_local<'c>(&'c self, visit: &mut dyn FnMut(&'c Code)) {
        self.each_child(&mut |child| {
            visit(child);
            if !matches!(child.kind, Kind::Function(_) | Kind::Class(_)) {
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

/// Gathers what a parser's visitor meets, and stops it at the limit of nesting.
#[derive(Default)]
pub struct Collector {
    pub found: Vec<Code>,
    depth: usize,
    too_deep: Option<Span>,
}

pub trait Lowering: Sized {
    fn collector(&mut self) -> &mut Collector;

    /// What `visit` meets.
    fn inside(&mut self, span: Span, visit: impl FnOnce(&mut Self)) -> Vec<Code> {
        // A level of the text is up to two of the tree.
        if self.collector().depth == 2 * MAX_NESTING {
            self.collector().too_deep.get_or_insert(span);
            return Vec::new();
        }
        let outer = std::mem::take(&mut self.collector().found);
        self.collector().depth += 1;
        visit(self);
        self.collector().depth -= 1;
        std::mem::replace(&mut self.collector().found, outer)
    }

    /// The one thing that `visit` meets.
    fn one(&mut self, span: Span, visit: impl FnOnce(&mut Self)) -> Code {
        let mut found = self.inside(span, visit);
        if found.len() == 1 { found.remove(0) } else { Code::new(span, Kind::Other(found)) }
    }

    fn push(&mut self, span: Span, kind: Kind) {
        self.collector().found.push(Code::new(span, kind));
    }

    fn finish(mut self, span: Span) -> Result<Code, SyntaxError> {
        let Collector { found, too_deep, .. } = std::mem::take(self.collector());
        too_deep.map_or(Ok(Code::new(span, Kind::Other(found))), |span| Err(SyntaxError::too_deep(span)))
    }
}
