//! A place in the code, as an SDK's reader is shown it.

use super::mentions_tools;
use crate::syntax::source::code::{Class, Code, Function, Kind};
use crate::syntax::source::scope::Scoped;
use crate::text::Span;

/// What the code around a place says of it.
#[derive(Clone, Default)]
pub struct Surroundings<'c> {
    /// The variable or the key that it is the value of.
    pub label: Option<(&'c str, Span)>,
    pub is_keyed: bool,
    /// A variable, key or call around it has "tool" in its name.
    pub speaks_of_tools: bool,
    pub list: Option<Span>,
    pub function: Span,
    pub is_conditional: bool,
    /// It is in the handler of `tools/list`.
    pub is_listing: bool,
    /// It is in a handler whose returned string becomes the result.
    pub takes_text: bool,
    pub tool: Option<String>,
}

impl Surroundings<'_> {
    /// What a callback returns is no result of the handler that it stands in.
    pub(super) fn inside_callback(around: &Self) -> Self {
        Self { is_listing: false, takes_text: false, is_conditional: true, ..around.clone() }
    }
}

pub struct Call<'c> {
    /// The last name of what is called.
    pub name: &'c str,
    pub callee: &'c Code,
    pub receiver: Option<Scoped<'c>>,
    pub arguments: Vec<Scoped<'c>>,
}

impl<'c> Call<'c> {
    pub fn of(at: &Scoped<'c>) -> Option<Self> {
        let Kind::Call(callee, arguments) = &at.code.kind else { return None };
        let plain = if let Kind::Index(generic, _) = &callee.kind { generic } else { callee };
        Some(Self {
            name: callee.last_name(),
            callee,
            receiver: if let Kind::Member(receiver, _) = &plain.kind { Some(at.with(receiver)) } else { None },
            arguments: arguments.iter().map(|argument| at.with(argument)).collect(),
        })
    }

    /// Its named arguments, or the fields of its literal.
    pub fn keywords(&self) -> Option<&Scoped<'c>> {
        self.arguments.last().filter(|last| last.code.is_object())
    }

    pub fn keyword(&self, keys: &[&str]) -> Option<Scoped<'c>> {
        self.keywords()?.field(keys)
    }

    pub fn receiver_name(&self) -> &'c str {
        self.receiver.as_ref().map_or("", |receiver| receiver.code.last_name())
    }
}

pub struct Site<'s, 'c> {
    pub at: &'s Scoped<'c>,
    pub call: Option<Call<'c>>,
    pub around: &'s Surroundings<'c>,
    /// The surroundings of what lies inside it. A reader may change them.
    pub inner: Surroundings<'c>,
}

impl<'s, 'c> Site<'s, 'c> {
    pub(super) fn new(at: &'s Scoped<'c>, around: &'s Surroundings<'c>) -> Self {
        let call = Call::of(at);
        let mut inner = Surroundings { label: None, is_keyed: false, list: None, ..around.clone() };
        match (&at.code.kind, &call) {
            (Kind::Bind(variable), _) => {
                inner.label = Some((&variable.name, variable.span));
                inner.speaks_of_tools = mentions_tools(&variable.name);
            }
            (Kind::Array(_), _) => inner.list = Some(at.code.head()),
            (Kind::Branch(_) | Kind::Loop(..), _) => inner.is_conditional = true,
            (Kind::Function(_), _) => {
                (inner.function, inner.is_conditional) = (at.code.span, false);
                // Only the outermost function of a handler gives its result.
                inner.is_listing &= around.function.is_empty();
                inner.takes_text &= around.function.is_empty();
            }
            (_, Some(call)) => {
                inner.speaks_of_tools = mentions_tools(call.name)
                    || mentions_tools(call.receiver_name())
                    || (around.speaks_of_tools && matches!(call.name, "push" | "append" | "freeze"));
            }
            _ => {}
        }
        Self { at, call, around, inner }
    }

    pub fn span(&self) -> Span {
        self.at.code.span
    }

    pub fn function(&self) -> Option<&'c Function> {
        if let Kind::Function(function) = &self.at.code.kind { Some(function) } else { None }
    }

    pub fn class(&self) -> Option<&'c Class> {
        if let Kind::Class(class) = &self.at.code.kind { Some(class) } else { None }
    }
}
