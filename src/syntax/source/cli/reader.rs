//! Walks a file in order, follows its variables, and shows each place to the readers of its language's libraries.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{CommandLine, Edit, Handle, Slot, Takes, Trait, Word};
use crate::syntax::source::code::{Code, Function, Kind, Variable};
use crate::syntax::source::defaults::{self, Held, Holder, Setting};
use crate::syntax::source::evaluate::Evaluator;
use crate::syntax::source::scope::{Scope, Scoped};
use crate::text::{Span, names, paths};

/// A function with one of these words in its name may add to a command that it is given.
const ADDING: &[&str] = &[
    "add", "register", "init", "setup", "install", "attach", "configure", "apply", "with", "load", "extend", "augment",
    "flags", "options", "arguments", "args", "commands", "plugins", "build", "define", "inject", "create",
];

/// Looks at one place. If that is its library's, it gives what the place stands for.
pub type Library = for<'c> fn(&mut Reader<'_, 'c>, &Site<'c>) -> Option<Handle>;

/// A call, a member, an object, an import, a function or a type.
pub struct Site<'c> {
    pub code: &'c Code,
    /// The last name of what is called, or the name that is declared.
    pub name: &'c str,
    /// What stands before that name.
    pub receiver: Handle,
    pub receiver_name: &'c str,
}

impl<'c> Site<'c> {
    pub fn is_call(&self) -> bool {
        matches!(self.code.kind, Kind::Call(..))
    }

    /// Its arguments without the named ones.
    pub fn positional(&self) -> &'c [Code] {
        let all = self.code.arguments();
        &all[..all.len() - usize::from(all.last().is_some_and(Code::is_object))]
    }
}

pub struct Reader<'t, 'c> {
    pub text: &'t str,
    libraries: &'static [Library],
    module: Scoped<'c>,
    evaluator: Evaluator,
    /// What the variables in reach stand for.
    names: FxHashMap<&'c str, Handle>,
    /// What each name stood for before it was bound, so that a function's own can be dropped at its end.
    hidden: Vec<(&'c str, Option<Handle>)>,
    marks: RefCell<FxHashMap<&'static str, bool>>,
    function: &'c str,
    found: CommandLine,
}

pub fn read(module: &Code, text: &str, libraries: &'static [Library]) -> CommandLine {
    let mut reader = Reader {
        text,
        libraries,
        module: Scoped { code: module, scope: Scope::inside(module, None, Vec::new()) },
        evaluator: Evaluator::new(text.len()),
        names: FxHashMap::default(),
        hidden: Vec::new(),
        marks: RefCell::default(),
        function: "",
        found: CommandLine::default(),
    };
    module.each_child(&mut |code| _ = reader.handle(code));
    reader.found
}

impl<'c> Reader<'_, 'c> {
    /// Whether the file has this text anywhere. It is searched once.
    pub fn has(&self, mark: &'static str) -> bool {
        *self.marks.borrow_mut().entry(mark).or_insert_with(|| self.text.contains(mark))
    }

    fn set(&mut self, name: &'c str, handle: Option<Handle>) {
        let before = match handle {
            Some(handle) => self.names.insert(name, handle),
            None => self.names.remove(name),
        };
        self.hidden.push((name, before));
    }

    pub fn command(&mut self, span: Span, traits: &[Trait]) -> Handle {
        self.found.commands.push(span);
        let command = Handle::Command(self.found.commands.len() - 1);
        traits.iter().for_each(|one| self.mark(&command, *one));
        command
    }

    pub fn edit(&mut self, command: &Handle, edit: Edit) {
        self.found.edits.push((command.clone(), edit));
    }

    pub fn mark(&mut self, command: &Handle, with: Trait) {
        self.edit(command, Edit::Trait(with));
    }

    pub fn flow(&mut self, slot: Slot, command: Handle) {
        self.found.flows.push((slot, command));
    }

    /// Without a name, it may have any.
    pub fn name(&mut self, command: &Handle, names: Option<Vec<Word>>) {
        match names {
            Some(names) => names.into_iter().for_each(|name| self.edit(command, Edit::Name(name))),
            None => self.mark(command, Trait::AnyName),
        }
    }

    /// Without its spellings, the command may have any flag.
    pub fn flag(&mut self, command: &Handle, spellings: Option<Vec<Word>>, takes: Takes) {
        self.flag_with_default(command, spellings, takes, None);
    }

    pub fn flag_with_default(
        &mut self,
        command: &Handle,
        spellings: Option<Vec<Word>>,
        takes: Takes,
        default: Option<&'c Code>,
    ) {
        let default = default.filter(|code| !self.is_local(code));
        let value = default.map_or(Held::Unknown, |code| defaults::held(&self.evaluator, &self.module.with(code)));
        let long = spellings.iter().flatten().filter(|word| word.text.starts_with("--"));
        let setting = |word: &Word| Setting {
            holder: Holder::Flag,
            name: word.text.clone(),
            span: word.span,
            value: value.clone(),
        };
        self.found.defaults.extend(long.map(setting));
        self.edit(command, spellings.map_or(Edit::Trait(Trait::AnyFlag), |spellings| Edit::Flag(spellings, takes)));
    }

    /// The code that a constant of this file stands for.
    pub fn resolved(&self, code: &'c Code) -> &'c Code {
        if self.is_local(code) { code } else { self.module.with(code).resolved().code }
    }

    fn is_local(&self, code: &Code) -> bool {
        matches!(&code.kind, Kind::Name(name) if matches!(self.names.get(&**name), Some(Handle::Slot(Slot::Parameter(..), _))))
    }

    pub fn word(&self, code: &'c Code) -> Option<Word> {
        let value = self.evaluator.value(&self.module.with(code));
        value.as_str().filter(|_| !self.is_local(code)).map(|text| Word { text: text.to_owned(), span: value.span })
    }

    /// Of a string or a list of strings. Nothing unless all are known.
    pub fn words(&self, code: &'c Code) -> Option<Vec<Word>> {
        match &self.resolved(code).kind {
            Kind::Array(items) => items.iter().map(|item| self.word(item)).collect(),
            _ => Some(vec![self.word(code)?]),
        }
    }

    /// The fields of an object, with those that it spreads. One without a key stands for unknown ones.
    pub fn fields(&self, object: &'c Code) -> Vec<(Option<Word>, &'c Code)> {
        let all = self.evaluator.fields(&self.module.with(object)).into_iter();
        all.map(|(key, value)| (key.map(|(text, span)| Word { text: text.to_owned(), span }), value.resolved().code))
            .collect()
    }

    /// Has a function, or the one that a name stands for, take a command as its first argument.
    pub fn hand_to(&mut self, function: &'c Code, command: &Handle) {
        match &function.kind {
            Kind::Function(own) => self.enter(function, own, "", Some(command)),
            _ => self.pass(function.last_name(), "0", command.clone(), true),
        }
    }

    fn pass(&mut self, function: &str, parameter: &str, command: Handle, may_add: bool) {
        if may_add && command != Handle::Unknown {
            self.edit(&command, Edit::PassedTo(function.to_owned()));
        }
        self.flow(Slot::Parameter(function.to_owned(), parameter.to_owned()), command);
    }

    pub fn handle(&mut self, code: &'c Code) -> Handle {
        match &code.kind {
            Kind::Text(_) | Kind::Number(_) | Kind::Bool(_) | Kind::Null => Handle::Unknown,
            Kind::Name(name) => {
                self.names.get(&**name).cloned().unwrap_or(Handle::Slot(Slot::Variable(name.clone()), None))
            }
            Kind::Bind(variable) => self.bind(variable),
            Kind::Return(result) => {
                let command = self.handle(result);
                if !matches!(result.kind, Kind::Null) {
                    self.flow(Slot::Result(self.function.to_owned()), command);
                }
                Handle::Unknown
            }
            Kind::Loop(list, each) => {
                let item = self.handle(list);
                each.parameters.iter().for_each(|one| self.set(&one.name, Some(item.clone())));
                each.body.iter().for_each(|code| _ = self.handle(code));
                Handle::Unknown
            }
            Kind::Spread(list) => self.handle(list),
            Kind::Array(items) => {
                let all = Slot::Variable(format!("[{}]", code.span.start()));
                items
                    .iter()
                    .map(|item| self.handle(item))
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|one| self.flow(all.clone(), one));
                Handle::Slot(all, None)
            }
            _ => self.site(code, ""),
        }
    }

    fn bind(&mut self, variable: &'c Variable) -> Handle {
        let name = variable.name.trim_start_matches("this.").trim_start_matches("exports.");
        let Some(value) = &variable.value else {
            // `const { program } = require(…)` and a variable that is set later.
            self.set(name, None);
            return Handle::Unknown;
        };
        let is_declaration = matches!(value.kind, Kind::Function(_) | Kind::Class(_) | Kind::Import(..));
        let command = if is_declaration { self.site(value, name) } else { self.handle(value) };
        if !matches!(value.kind, Kind::Import(..)) {
            self.flow(Slot::Variable(name.to_owned()), command.clone());
        }
        self.set(&variable.name, Some(command.clone()));
        command
    }

    /// The module that a name is imported from, or the object that it is a member of.
    fn origin(&self, owner: &Code) -> Option<String> {
        match self.names.get(owner.last_name()) {
            Some(Handle::Slot(Slot::Variable(imported), Some(_))) if imported != "default" => Some(imported.clone()),
            Some(Handle::Slot(_, Some(module))) => Some(module.clone()),
            _ => (owner.last_name() != "this").then(|| owner.last_name().to_owned()),
        }
    }

    fn site(&mut self, code: &'c Code, declared: &'c str) -> Handle {
        let named = if let Kind::Call(callee, _) = &code.kind { &**callee } else { code };
        let owner = if let Kind::Member(owner, _) = &named.kind { Some(&**owner) } else { None };
        let receiver = match owner {
            Some(owner) => self.handle(owner),
            None if matches!(named.kind, Kind::Call(..) | Kind::Function(_)) && !std::ptr::eq(named, code) => {
                self.handle(named)
            }
            None => Handle::Unknown,
        };
        let name = if declared.is_empty() { named.last_name() } else { declared };
        let site = Site { code, name, receiver, receiver_name: owner.map_or("", Code::last_name) };
        let known = self.libraries.iter().find_map(|library| library(self, &site));
        match &code.kind {
            Kind::Function(function) => self.enter(code, function, declared, None),
            Kind::Import(module, member) => {
                let stem = paths::stem(module.trim_end_matches("/index.js")).to_owned();
                self.found.imports.extend([stem.clone()].into_iter().chain(member.clone()));
                return known
                    .unwrap_or(Handle::Slot(Slot::Variable(member.clone().unwrap_or(stem.clone())), Some(stem)));
            }
            _ if known.is_some() => {}
            Kind::Member(owner, name) => return Handle::Slot(Slot::Variable(name.clone()), self.origin(owner)),
            Kind::Call(_, arguments) => return self.call(name, owner, arguments),
            _ => code.each_child(&mut |child| _ = self.handle(child)),
        }
        known.unwrap_or(Handle::Unknown)
    }

    /// Of a function that no library has.
    fn call(&mut self, name: &str, owner: Option<&Code>, arguments: &'c [Code]) -> Handle {
        let (name, module) = match self.names.get(name).filter(|_| owner.is_none()) {
            Some(Handle::Slot(Slot::Variable(imported), Some(module))) => (imported.clone(), Some(module.clone())),
            _ => (name.to_owned(), owner.and_then(|owner| self.origin(owner))),
        };
        let words = names::lower_words(&name);
        let may_add = words.iter().any(|word| ADDING.contains(&&**word))
            && !matches!(&*words[0], "bind" | "mark" | "get" | "parse");
        for (index, argument) in arguments.iter().enumerate() {
            let Kind::Object(fields) = &argument.kind else {
                let command = self.handle(argument);
                self.pass(&name, &index.to_string(), command, may_add);
                continue;
            };
            for field in fields {
                let command = self.handle(&field.value);
                self.pass(&name, field.name().map_or("", |(key, _)| key), command, may_add);
            }
        }
        Handle::Slot(Slot::Result(name), module)
    }

    fn enter(&mut self, code: &'c Code, function: &'c Function, name: &'c str, first: Option<&Handle>) {
        let (bound, outer) = (self.hidden.len(), std::mem::replace(&mut self.function, name));
        self.found.functions.push(name.to_owned());
        let parameters = function.parameters.iter().filter(|one| !matches!(&*one.name, "self" | "cls"));
        for (index, parameter) in parameters.enumerate() {
            // It may be given by its name too.
            let slot = |key: &str| Slot::Parameter(name.to_owned(), key.to_owned());
            let own = Slot::Parameter(String::new(), format!("{}", parameter.span.start()));
            match first.filter(|_| index == 0) {
                Some(command) => self.flow(own.clone(), command.clone()),
                None => [slot(&index.to_string()), slot(&parameter.name)]
                    .into_iter()
                    .for_each(|given| self.flow(own.clone(), Handle::Slot(given, None))),
            }
            self.set(&parameter.name, Some(Handle::Slot(own, None)));
        }
        code.each_child(&mut |child| _ = self.handle(child));
        self.hidden.split_off(bound).into_iter().rev().for_each(|(name, before)| self.set(name, before));
        self.hidden.truncate(bound);
        self.function = outer;
    }
}

impl Word {
    /// Its parts between the marks, each at its own place if the string is written as it is.
    pub fn split(&self, marks: &[char]) -> Vec<Word> {
        let place = |part| {
            if self.span.len() == self.text.len() {
                Span::of(part, &self.text).shifted(self.span.start())
            } else {
                self.span
            }
        };
        self.text
            .split(marks)
            .filter(|part| !part.is_empty())
            .map(|part| Word { text: part.to_owned(), span: place(part) })
            .collect()
    }

    /// As a flag, with one dash if it is one letter.
    pub fn dashed(&self) -> Word {
        Word { text: format!("{}{}", if self.text.len() == 1 { "-" } else { "--" }, self.text), span: self.span }
    }

    pub fn kebab(name: &str, span: Span) -> Word {
        Word { text: names::lower_words(name).join("-"), span }
    }
}
