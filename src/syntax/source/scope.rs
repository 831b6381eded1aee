//! What a name stands for at a place in a file.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::code::{Code, Kind};

/// A chain of aliases longer than this is a cycle.
const MAX_HOPS: usize = 16;
const MUTATORS: [&str; 6] = ["push", "unshift", "append", "extend", "update", "insert"];

pub struct Scope<'c> {
    /// Nothing for a name whose value is not known: a parameter, or a variable that changes.
    values: FxHashMap<&'c str, Option<&'c Code>>,
    parent: Option<Rc<Scope<'c>>>,
}

/// Code, with the scope in which its names are to be read.
#[derive(Clone)]
pub struct Scoped<'c> {
    pub code: &'c Code,
    pub scope: Rc<Scope<'c>>,
}

impl<'c> Scope<'c> {
    /// The scope inside a module, a function or a class.
    pub fn inside(owner: &'c Code, parent: Option<Rc<Scope<'c>>>) -> Rc<Self> {
        let mut values = FxHashMap::default();
        if let Kind::Function(function) = &owner.kind {
            values.extend(function.parameters.iter().map(|parameter| (&*parameter.name, None)));
        }
        owner.each_local(&mut |code| match &code.kind {
            Kind::Bind(variable) => {
                values.entry(&*variable.name).and_modify(|value| *value = None).or_insert(variable.value.as_ref());
            }
            Kind::Call(callee, _) => {
                if let Kind::Member(list, method) = &callee.kind
                    && let Kind::Name(name) = &list.kind
                    && MUTATORS.contains(&method.as_str())
                    && values.get(name.as_str()).is_some_and(|value| {
                        value.is_some_and(|value| matches!(value.kind, Kind::Array(_) | Kind::Object(_)))
                    })
                {
                    values.insert(name, None);
                }
            }
            _ => {}
        });
        Rc::new(Self { values, parent })
    }

    fn look_up(self: &Rc<Self>, name: &str) -> Option<Scoped<'c>> {
        let scope = std::iter::successors(Some(self), |scope| scope.parent.as_ref())
            .find(|scope| scope.values.contains_key(name))?;
        Some(Scoped { code: scope.values[name]?, scope: scope.clone() })
    }
}

impl<'c> Scoped<'c> {
    /// Other code of the same scope.
    pub fn with(&self, code: &'c Code) -> Self {
        Self { code, scope: self.scope.clone() }
    }

    pub fn field(&self, keys: &[&str]) -> Option<Self> {
        self.code.first_field(keys).map(|code| self.with(code))
    }

    /// Whether it is a name that nothing in this file declares, and so an import.
    pub fn is_imported(&self) -> bool {
        let mut scopes = std::iter::successors(Some(&self.scope), |scope| scope.parent.as_ref());
        matches!(&self.code.kind, Kind::Name(name) if scopes.all(|scope| !scope.values.contains_key(name.as_str())))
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
            Kind::Member(object, key) => self.member(object, key, hops),
            _ => self.scope.look_up(self.code.last_name()),
        };
        target.map_or_else(|| self.clone(), |target| target.resolved_within(hops))
    }

    fn member(&self, object: &'c Code, key: &str, hops: &mut usize) -> Option<Self> {
        if let Kind::Name(name) = &object.kind
            && matches!(name.as_str(), "this" | "exports")
        {
            return self.scope.look_up(&format!("{name}.{key}"));
        }
        let object = self.with(object).resolved_within(hops);
        match &object.code.kind {
            Kind::Object(_) => object.field(&[key]),
            Kind::Class(class) => class.body.iter().find_map(|code| match &code.kind {
                Kind::Bind(variable) if variable.name.trim_start_matches("this.") == key => {
                    variable.value.as_ref().map(|value| object.with(value))
                }
                _ => None,
            }),
            // The value of an enum's member, and the fields of a Zod object.
            Kind::Text(_) if key == "value" => Some(object),
            Kind::Call(..) if key == "shape" => Some(object),
            _ => None,
        }
    }
}
