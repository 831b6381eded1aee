//! The ways in which code reads a variable of the environment, and gives it a default.

use super::{Held, Holder, Reader, Setting};
use crate::syntax::source::code::{Code, Kind};
use crate::syntax::source::scope::Scoped;

/// How many conversions and variables may stand between a read and its default.
const MAX_STEPS: usize = 8;
const FALLING_BACK: &[&str] = &["unwrap_or", "unwrap_or_else", "orElse", "getOrElse", "default"];

pub(super) fn is_name(text: &str) -> bool {
    text.len() > 2 && text.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_')
}

fn is_environment(code: &Code) -> bool {
    code.last_name().to_ascii_lowercase().contains("env")
}

/// The variable that a call has as its first argument.
fn named_by<'c>(at: &Scoped<'c>) -> Option<&'c str> {
    at.with(at.code.positional()?).resolved().code.as_text().filter(|name| is_name(name))
}

/// The variable whose value some code stands for, perhaps parsed or trimmed.
fn read_by<'c>(written: &Scoped<'c>, steps: usize) -> Option<&'c str> {
    let (at, steps) = (written.resolved(), steps.checked_sub(1)?);
    let inner = |code: &'c Code| read_by(&at.with(code), steps);
    match &at.code.kind {
        Kind::Member(owner, name) => (is_name(name) && is_environment(owner)).then_some(name),
        Kind::Index(owner, keys) if is_environment(owner) => keys.first()?.as_text().filter(|name| is_name(name)),
        Kind::Other(parts) => match &parts[..] {
            [owner, key] if is_environment(owner) => key.as_text().filter(|name| is_name(name)),
            _ => None,
        },
        Kind::Call(callee, arguments) => {
            let receiver = if let Kind::Member(receiver, _) = &callee.kind { Some(&**receiver) } else { None };
            let is_read = arguments.len() == 1 && (is_environment(callee) || receiver.is_some_and(is_environment));
            named_by(&at).filter(|_| is_read).or_else(|| receiver.and_then(inner)).or_else(|| inner(arguments.first()?))
        }
        _ => None,
    }
}

impl Reader<'_> {
    pub(super) fn variables(&mut self, at: &Scoped) {
        let found = match &at.code.kind {
            Kind::Branch(parts) => {
                self.in_comparison(at, parts);
                self.in_override(at, parts);
                self.in_choice(at, parts)
            }
            Kind::Call(callee, arguments) => in_call(at, callee, arguments),
            Kind::Object(fields) => return self.in_object(at, fields),
            Kind::Other(parts) => return self.in_comparison(at, parts),
            Kind::Function(function) => return self.in_sequence(&at.entered(), &function.body),
            Kind::Class(class) => return self.in_class(at, class),
            _ => None,
        };
        found.into_iter().for_each(|(name, default)| self.add(Holder::Variable, name, at.code.span, &default));
    }

    /// `a ?? 1`, `a ? parse(a) : 1` and `parse(a) if a else 1`.
    fn in_choice<'c>(&mut self, at: &Scoped<'c>, parts: &'c [Code]) -> Option<(&'c str, Scoped<'c>)> {
        let read = |code| read_by(&at.with(code), MAX_STEPS);
        let (last, earlier) = parts.split_last()?;
        match self.between(earlier.last()?, last) {
            "??" | "||" | "or" | "?:" | "=" if read(last).is_none() => {
                // With another source between them, this is still what holds when nothing is set.
                let mut reads = Vec::new();
                for part in earlier {
                    reads.extend(read(part));
                    if let Kind::Branch(inner) = &part.kind {
                        reads.extend(inner.iter().filter_map(read));
                    }
                }
                reads.into_iter().for_each(|name| self.add(Holder::Variable, name, at.code.span, &at.with(last)));
                None
            }
            // Python's tree has the condition first, so the gap is not plain.
            _ if let [condition, given] = earlier => read(condition)
                .filter(|name| read(given) == Some(name) || given.span.slice(self.text).contains(name))
                .map(|name| (name, at.with(last))),
            _ => None,
        }
    }

    /// `a === "true"` is off, and `a !== "false"` on, unless the variable is set.
    fn in_comparison<'c>(&mut self, at: &Scoped<'c>, parts: &'c [Code]) {
        if let [read, word] = parts
            && let Some(tested @ ("true" | "false")) = word.as_text()
            && matches!(self.between(read, word), "==" | "===" | "!=" | "!==")
            && let Some(name) = read_by(&at.with(read), MAX_STEPS)
            // The read may have a default of its own around it.
            && !self.found.iter().any(|known| known.name == name && known.span.contains(at.code.span))
        {
            let value = Held::Known((tested == "false").to_string(), word.span);
            self.found.push(Setting { holder: Holder::Variable, name: name.to_owned(), span: at.code.span, value });
        }
    }

    /// `port := 80`, and later `if v := os.Getenv("PORT"); v != "" { port = v }`. It may be a field of a literal too.
    fn in_override<'c>(&mut self, at: &Scoped<'c>, parts: &'c [Code]) {
        let (Some(Kind::Bind(given)), [_, _, assignment]) = (parts.first().map(|first| &first.kind), parts) else {
            return;
        };
        let Some(name) = given.value.as_ref().and_then(|value| read_by(&at.with(value), MAX_STEPS)) else { return };
        let default = match &assignment.kind {
            Kind::Other(sides) if let [target @ Code { kind: Kind::Member(..), .. }, _] = &sides[..] => {
                Some(at.with(target).resolved())
            }
            Kind::Bind(target) => at.first_assigned(&target.name),
            _ => None,
        };
        default.into_iter().for_each(|default| self.add(Holder::Variable, name, at.code.span, &default));
    }

    /// A read, and then a check that sets the same name or returns a default if the variable is not set.
    fn in_sequence<'c>(&mut self, at: &Scoped<'c>, body: &'c [Code]) {
        for pair in body.windows(2) {
            if let (Kind::Bind(variable), Kind::Branch(check)) = (&pair[0].kind, &pair[1].kind)
                && let Some(name) = variable.value.as_ref().and_then(|value| read_by(&at.with(value), MAX_STEPS))
                && let [condition, only] = &check[..]
                && is_test_for_nothing(condition.span.slice(self.text), &variable.name)
            {
                let default = match &only.kind {
                    Kind::Bind(again) if again.name == variable.name => again.value.as_ref(),
                    Kind::Return(result) => Some(&**result)
                        .filter(|_| result.span.slice(self.text).to_ascii_lowercase().contains("default")),
                    _ => None,
                };
                default
                    .into_iter()
                    .for_each(|default| self.add(Holder::Variable, name, pair[0].span, &at.with(default)));
            }
        }
    }
}

fn is_test_for_nothing(condition: &str, name: &str) -> bool {
    let after =
        |rest: &str| [" == \"", " === undefined", " == null", " is None"].iter().any(|test| rest.starts_with(test));
    condition.strip_prefix(name).is_some_and(after)
        || ["!", "not "].iter().any(|sign| condition.strip_prefix(sign).is_some_and(|rest| rest.starts_with(name)))
}

/// `getenv("A", 1)`, a helper of that form, `cmp.Or(a, 1)` and `a.unwrap_or(1)`.
fn in_call<'c>(at: &Scoped<'c>, callee: &'c Code, arguments: &'c [Code]) -> Option<(&'c str, Scoped<'c>)> {
    let receiver = if let Kind::Member(receiver, _) = &callee.kind { Some(&**receiver) } else { None };
    let (method, read) = (callee.last_name().to_ascii_lowercase(), |code| read_by(&at.with(code), MAX_STEPS));
    let is_getter = is_environment(callee) || receiver.is_some_and(is_environment);
    let is_setter = (method.contains("set") && !method.contains("default"))
        || ["put", "bind", "stub", "mock"].iter().any(|verb| method.contains(verb));
    let (name, default) = match arguments {
        // Rust's `|_| 1` is read as two operands.
        [Code { kind: Kind::Branch(closure), .. }] if method == "unwrap_or_else" && closure.len() == 2 => {
            (read(receiver?)?, &closure[1])
        }
        [first, options]
            if let Some(default) = options.first_field(&["default", "defaultValue", "fallback"])
                && let Some(name) = read(first) =>
        {
            (name, default)
        }
        [default] if FALLING_BACK.contains(&callee.last_name()) => (read(receiver?)?, default),
        [.., first, default] if callee.last_name() == "Or" => (read(first)?, default),
        [_, _, ..] if is_getter && !is_setter => {
            let named = at.code.first_keyword(&["default", "defaultValue", "fallback"]);
            let second = arguments.get(1).filter(|_| arguments.iter().skip(2).all(Code::is_object));
            (named_by(at).or_else(|| read(&arguments[0]))?, named.or(second)?)
        }
        _ => return None,
    };
    Some((name, at.with(default)))
}
