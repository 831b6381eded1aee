//! The names that a source file declares, with the members of its types and the signatures of its functions.

use std::rc::Rc;

use super::code::{Class, Code, Function, Kind, Variable};
use crate::text::Span;
use crate::text::occurrences::occurrences;
use crate::text::prose::line_start;

pub struct Item {
    pub name: String,
    pub span: Span,
    pub shape: Shape,
}

pub enum Shape {
    /// A variable, or something of which no more is known.
    Value,
    Function(Signature),
    Type(Type),
    /// A module's path as it is written, and a member of it. The name `*` takes in all its names.
    Import(String, Option<String>),
}

#[derive(Clone)]
pub struct Signature {
    /// Without `self`.
    pub parameters: Vec<(String, Span)>,
    pub most_arguments: Option<usize>,
    pub takes_any_keyword: bool,
    pub results: Option<usize>,
    /// The name of a type of its own package.
    pub result_type: Option<String>,
}

/// One declaration of a type, or one block that adds to it.
pub struct Type {
    pub extent: Span,
    /// Empty for one that has no plain name.
    pub bases: Vec<String>,
    pub members: Vec<Rc<Item>>,
    /// Why it may have members that its text and its bases lack.
    pub open: Option<&'static str>,
}

/// Those that leave a function's signature as it is, and add no member that the docs would name to a type.
const PLAIN_DECORATORS: &[&str] = &[
    "doc", "staticmethod", "classmethod", "abstractmethod", "override", "overload", "final", "cache", "lru_cache",
    "contextmanager", "asynccontextmanager", "dataclass", "unique", "runtime_checkable", "total_ordering", "define",
    "frozen", "serde", "repr", "non_exhaustive", "must_use", "allow", "expect", "cfg", "Deprecated", "Suppress",
    "SuppressWarnings", "Service", "Component", "Serializable",
];
const PLAIN_DERIVES: &[&str] = &[
    "derive", "Debug", "Clone", "Copy", "Default", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Serialize",
    "Deserialize", "JsonSchema", "Error",
];
/// With one of these in its text, a type makes members as it runs.
const DYNAMIC: &[&str] = &[
    "__getattr__", "__getattribute__", "setattr(", "__dict__", "__new__", "metaclass", "extra=", "extra =", "Proxy(",
    "assign(this", "defineProperty", ": string]", "partial class", "Deref",
];

/// In order.
pub fn of(module: &Code, text: &str) -> Vec<Rc<Item>> {
    let mut items = Vec::new();
    module.each_child(&mut |code| gather(code, text, &mut items));
    items
}

fn gather(code: &Code, text: &str, items: &mut Vec<Rc<Item>>) {
    let item = match &code.kind {
        // An enum is an object too.
        Kind::Bind(variable) if items.last().is_some_and(|last| last.span == variable.span) => return,
        Kind::Bind(variable) => of_variable(variable, text),
        Kind::Class(class) | Kind::Type(class) => {
            let name = occurrences(code.span.slice(text), &class.name).next().filter(|_| !class.name.is_empty());
            let span = name.map_or(code.span, |name| name.shifted(code.span.start()));
            Item { name: class.name.clone(), span, shape: Shape::Type(of_type(code, class, text)) }
        }
        Kind::Branch(_) | Kind::Catch(..) | Kind::Other(_) => {
            return code.each_child(&mut |inner| gather(inner, text, items));
        }
        _ => return,
    };
    items.push(Rc::new(item));
}

fn of_variable(variable: &Variable, text: &str) -> Item {
    let shape = match variable.value.as_ref().map(|value| (value, &value.kind)) {
        Some((_, Kind::Function(function))) if is_plain(&function.decorators) => Shape::Function(signature(function)),
        Some((value, Kind::Class(class))) => Shape::Type(of_type(value, class, text)),
        Some((_, Kind::Import(module, member))) => Shape::Import(module.clone(), member.clone()),
        _ => Shape::Value,
    };
    Item {
        name: variable.name.trim_start_matches("this.").trim_start_matches("exports.").to_owned(),
        span: variable.span,
        shape,
    }
}

fn is_plain(decorators: &[Code]) -> bool {
    let derives = |one: &Code| {
        one.last_name() == "derive"
            && one.arguments().iter().all(|derived| PLAIN_DERIVES.contains(&derived.last_name()))
    };
    decorators.iter().all(|one| PLAIN_DECORATORS.contains(&one.last_name()) || derives(one))
}

fn signature(function: &Function) -> Signature {
    let own = function.parameters.first().is_some_and(|first| matches!(&*first.name, "self" | "cls"));
    let result_type = function.result_type.as_ref().filter(|kind| matches!(kind.kind, Kind::Name(_)));
    Signature {
        parameters: function.parameters[usize::from(own)..].iter().map(|one| (one.name.clone(), one.span)).collect(),
        most_arguments: function.most_arguments.map(|most| most.saturating_sub(usize::from(own))),
        takes_any_keyword: function.takes_any_keyword,
        results: function.results,
        result_type: result_type.map(|kind| kind.last_name().to_owned()),
    }
}

fn of_type(code: &Code, class: &Class, text: &str) -> Type {
    let mut members = Vec::new();
    class.body.iter().for_each(|member| gather(member, text, &mut members));
    // What its methods give to the object.
    for method in class.members().filter_map(|member| member.value.as_ref()) {
        method.each_local(&mut |inner| match &inner.kind {
            Kind::Bind(field)
                if let Some(name) = field.name.strip_prefix("this.")
                    && members.iter().all(|known| known.name != name) =>
            {
                let span = Span::new(field.span.end().saturating_sub(name.len()), field.span.end());
                members.push(Rc::new(Item { name: name.to_owned(), span, shape: Shape::Value }));
            }
            _ => {}
        });
    }
    let is_plain_name = |base: &Code| match &base.kind {
        Kind::Index(generic, _) => matches!(generic.kind, Kind::Name(_)),
        kind => matches!(kind, Kind::Name(_)) || matches!(base.last_name(), "ABC" | "Enum" | "BaseModel"),
    };
    let named = class.bases.iter().map(|base| if is_plain_name(base) { base.last_name() } else { "" });
    // Go embeds a type by its bare name. An enum's variants look the same.
    let written = code.span.slice(text);
    let is_interface = written.strip_prefix(&class.name).is_some_and(|rest| rest.starts_with([' ', '[']));
    let may_embed = if class.name.is_empty() { written.starts_with("struct") } else { is_interface };
    let embedded = class
        .members()
        .filter(|one| may_embed && one.annotation.is_none() && one.value.is_none() && !one.name.contains('.'));
    let bases = named.filter(|name| !matches!(*name, "extends" | "implements")).chain(embedded.map(|one| &*one.name));
    let open = if !is_plain(&class.decorators) || written.starts_with('@') && class.decorators.is_empty() {
        Some("a decorator may add to it")
    } else {
        DYNAMIC
            .iter()
            .any(|mark| written.lines().any(|line| !is_comment(line) && line.contains(mark)))
            .then_some("it makes members as it runs")
    };
    Type { extent: code.span, bases: bases.map(str::to_owned).collect(), members, open }
}

fn is_comment(line: &str) -> bool {
    ["//", "/*", "* ", "# "].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// Whether the code has the word outside its comments. A name that it lacks is not declared there in any way.
pub fn has_word(text: &str, word: &str) -> bool {
    occurrences(text, word).any(|span| {
        let head = &text[line_start(text, span.start())..span.start()];
        !is_comment(head) && !head.contains(" // ") && !head.contains("  # ")
    })
}
