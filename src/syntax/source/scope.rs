//! What a name stands for at a place in a file.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::code::{Code, Function, Kind};
use super::link::Symbol;

/// A chain of aliases longer than this is a cycle.
const MAX_HOPS: usize = 16;
const MUTATORS: [&str; 6] = ["push", "unshift", "append", "extend", "update", "insert"];

pub struct Scope<'c> {
    names: FxHashMap<&'c str, Meaning<'c>>,
    parent: Option<Rc<Scope<'c>>>,
}

enum Meaning<'c> {
    Parameter,
    /// All that is assigned to it or put into it. Its value is known only if that is one thing.
    Assigned(Vec<Option<&'c Code>>),
    /// A loop's variable, in one round.
    Item(Entry<'c>),
}

/// Something that a list or a map holds.
#[derive(Clone)]
pub struct Entry<'c> {
    pub key: Option<Scoped<'c>>,
    pub value: Scoped<'c>,
    /// The value could not be taken apart, and may be a list itself.
    pub is_whole_list: bool,
}

impl<'c> Entry<'c> {
    pub fn of(value: Scoped<'c>) -> Self {
        Self { key: None, value, is_whole_list: false }
    }
}

/// Code, with the scope in which its names are to be read.
#[derive(Clone)]
pub struct Scoped<'c> {
    pub code: &'c Code,
    pub scope: Rc<Scope<'c>>,
}

/// A class whose constructor calls `super().__init__("lend")` has that as its name.
fn name_given_to_base(owner: &Code) -> Option<&Code> {
    let Kind::Class(class) = &owner.kind else { return None };
    let constructor = class.members().find(|member| member.name == "__init__")?.value.as_ref()?;
    let Kind::Function(constructor) = &constructor.kind else { return None };
    constructor.body.iter().find(|code| code.last_name() == "__init__")?.positional()
}

impl<'c> Scope<'c> {
    /// The scope inside a module, a function, a loop or a class. `items` are values for its parameters.
    pub fn inside(owner: &'c Code, parent: Option<Rc<Scope<'c>>>, items: Vec<(&'c str, Entry<'c>)>) -> Rc<Self> {
        let mut names = FxHashMap::default();
        if let Kind::Function(function) | Kind::Loop(_, function) = &owner.kind {
            names.extend(function.parameters.iter().map(|parameter| (&*parameter.name, Meaning::Parameter)));
        }
        names.extend(items.into_iter().map(|(name, item)| (name, Meaning::Item(item))));
        owner.each_local(&mut |code| match &code.kind {
            Kind::Bind(variable) => match names.entry(&*variable.name).or_insert(Meaning::Assigned(Vec::new())) {
                Meaning::Assigned(values) => values.push(variable.value.as_ref()),
                parameter => *parameter = Meaning::Assigned(vec![None]),
            },
            Kind::Call(callee, arguments) => {
                if let Kind::Member(list, method) = &callee.kind
                    && let Kind::Name(name) = &list.kind
                    && MUTATORS.contains(&method.as_str())
                    && let Some(Meaning::Assigned(values)) = names.get_mut(name.as_str())
                    && values[0].is_some_and(|first| matches!(first.kind, Kind::Array(_) | Kind::Object(_)))
                {
                    values.extend(arguments.iter().map(Some));
                }
            }
            _ => {}
        });
        if let Some(name) = name_given_to_base(owner) {
            names.entry("this.name").or_insert(Meaning::Assigned(vec![Some(name)]));
        }
        Rc::new(Self { names, parent })
    }

    fn find(self: &Rc<Self>, name: &str) -> Option<(&Rc<Self>, &Meaning<'c>)> {
        let mut scopes = std::iter::successors(Some(self), |scope| scope.parent.as_ref());
        scopes.find_map(|scope| Some((scope, scope.names.get(name)?)))
    }

    fn look_up(self: &Rc<Self>, name: &str) -> Option<Scoped<'c>> {
        match self.find(name)? {
            (_, Meaning::Item(item)) => Some(item.value.clone()),
            (scope, Meaning::Assigned(values)) if let [Some(code)] = values[..] => {
                Some(Scoped { code, scope: scope.clone() }).filter(|_| !matches!(code.kind, Kind::Import(..)))
            }
            _ => None,
        }
    }
}

impl<'c> Scoped<'c> {
    /// Other code of the same scope.
    pub fn with(&self, code: &'c Code) -> Self {
        Self { code, scope: self.scope.clone() }
    }

    /// The same code, in the scope that it opens.
    pub fn entered(&self) -> Self {
        Self { code: self.code, scope: Scope::inside(self.code, Some(self.scope.clone()), Vec::new()) }
    }

    pub fn field(&self, keys: &[&str]) -> Option<Self> {
        self.code.first_field(keys).map(|code| self.with(code))
    }

    pub fn is_function(&self) -> bool {
        matches!(self.resolved().code.kind, Kind::Function(_))
    }

    /// For a call of a function of this file that only returns something: that.
    pub fn result(&self) -> Option<Self> {
        let (function, inside) = self.entered_call()?;
        function.only_result().map(|result| inside.with(result))
    }

    /// For a call of a function of this file: that function, and its inside with the arguments in place.
    pub fn entered_call(&self) -> Option<(&'c Function, Self)> {
        let Kind::Call(callee, arguments) = &self.code.kind else { return None };
        let mut callee = self.with(callee).resolved();
        // `const shape = typed((t) => ({ … }))` only gives the function a type.
        if let [wrapped @ Code { kind: Kind::Function(_), .. }] = callee.code.arguments() {
            callee = callee.with(wrapped);
        }
        let Kind::Function(function) = &callee.code.kind else { return None };
        let is_plain = function.picked.is_empty() && !arguments.iter().any(|one| matches!(one.kind, Kind::Spread(_)));
        let given = function.parameters.iter().enumerate().filter(|_| is_plain).filter_map(|(index, parameter)| {
            let argument =
                self.code.keyword(&parameter.name).filter(|_| function.name.is_some()).or(arguments.get(index))?;
            Some((&*parameter.name, Entry::of(self.with(argument))))
        });
        let is_method = function.parameters.first().is_some_and(|first| matches!(&*first.name, "self" | "cls"));
        let scope = Scope::inside(callee.code, Some(callee.scope.clone()), given.filter(|_| !is_method).collect());
        Some((function, Self { code: callee.code, scope }))
    }

    /// For a variable that changes: all that is assigned to it or put into it, with nothing for what is not known.
    pub fn assignments(&self) -> Vec<Option<Self>> {
        let Kind::Name(name) = &self.code.kind else { return Vec::new() };
        let Some((scope, Meaning::Assigned(values))) = self.scope.find(name) else { return Vec::new() };
        values.iter().map(|value| value.map(|code| Self { code, scope: scope.clone() })).collect()
    }

    /// What a variable of this scope starts as.
    pub fn first_assigned(&self, name: &str) -> Option<Self> {
        let (scope, Meaning::Assigned(values)) = self.scope.find(name)? else { return None };
        Some(Self { code: (*values.first()?)?, scope: scope.clone() })
    }

    /// Whether it is the variable of a loop over a list that this file does not spell out.
    pub fn is_whole_list(&self) -> bool {
        matches!(self.scope.find(self.code.last_name()), Some((_, Meaning::Item(Entry { is_whole_list: true, .. }))))
    }

    /// Whether it is a parameter or a field of the object at hand, or a member of one.
    pub fn is_passed_in(&self) -> bool {
        match &self.code.kind {
            Kind::Name(name) => name == "this" || matches!(self.scope.find(name), Some((_, Meaning::Parameter))),
            Kind::Member(inner, _) => self.with(inner).is_passed_in(),
            _ => false,
        }
    }

    /// For a name that is imported or not declared in this file, or a member of one: what to look for in other files.
    pub fn symbol(&self) -> Option<Symbol> {
        self.symbol_within(MAX_HOPS)
    }

    fn symbol_within(&self, hops: usize) -> Option<Symbol> {
        let (at, hops) = (self.resolved(), hops.checked_sub(1)?);
        match &at.code.kind {
            Kind::Member(object, key) => Some(at.with(object).symbol_within(hops)?.member(key)),
            Kind::Call(callee, arguments) if callee.last_name() == "require" => {
                Some(Symbol::in_module(arguments.first()?.as_text()?))
            }
            Kind::Name(name) if name != "this" => match at.scope.find(name) {
                Some((_, Meaning::Assigned(values))) => match values[..] {
                    [Some(Code { kind: Kind::Import(module, member), .. }), ..] => {
                        Some(member.iter().fold(Symbol::in_module(module), |symbol, member| symbol.member(member)))
                    }
                    // As in `const { NAME } = require(…)`.
                    [None] if name.starts_with(char::is_uppercase) => Some(Symbol::default().member(name)),
                    _ => None,
                },
                Some(_) => None,
                None => Some(Symbol::default().member(name)),
            },
            _ => None,
        }
    }

    /// The code that a name or a member stands for, as far as this file says; else itself.
    pub fn resolved(&self) -> Self {
        self.resolved_within(&mut { MAX_HOPS })
    }

    fn resolved_within(&self, hops: &mut usize) -> Self {
        if *hops == 0 || !matches!(self.code.kind, Kind::Name(_) | Kind::Member(..)) {
            return self.clone();
        }
        *hops -= 1;
        let target = match &self.code.kind {
            Kind::Member(object, key) => self.member_within(object, key, hops),
            _ => self.scope.look_up(self.code.last_name()),
        };
        target.map_or_else(|| self.clone(), |target| target.resolved_within(hops))
    }

    /// What this file says of `self.key`.
    pub fn member(&self, key: &str) -> Option<Self> {
        self.member_within(self.code, key, &mut { MAX_HOPS })
    }

    fn member_within(&self, object: &'c Code, key: &str, hops: &mut usize) -> Option<Self> {
        if let Kind::Name(name) = &object.kind
            && matches!(name.as_str(), "this" | "exports")
        {
            return self.scope.look_up(&format!("{name}.{key}"));
        }
        let object = self.with(object).resolved_within(hops);
        match &object.code.kind {
            Kind::Object(_) => object.field(&[key]),
            Kind::Class(class) => {
                let member = class.members().find(|member| member.name.trim_start_matches("this.") == key)?;
                member.value.as_ref().map(|value| object.with(value))
            }
            // The value of an enum's member, and the fields of a Zod object.
            Kind::Text(_) if key == "value" => Some(object),
            Kind::Call(..) if key == "shape" => Some(object),
            // A constructor keeps what it is given.
            Kind::Call(..) => {
                let field = || object.code.keyword(&super::lower::field_name(key));
                object.code.keyword(key).or_else(field).map(|value| object.with(value))
            }
            _ => None,
        }
    }
}
