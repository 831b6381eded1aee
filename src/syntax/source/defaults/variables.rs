//! The ways in which code reads a variable of the environment, and gives it a default.

use super::{Held, Holder, Reader, Setting};
use crate::syntax::source::code::{Class, Code, Kind};
use crate::syntax::source::scope::Scoped;

/// How many conversions and variables may stand between a read and its default.
const MAX_STEPS: usize = 8;
const FALLING_BACK: &[&str] = &["unwrap_or", "unwrap_or_else", "orElse", "getOrElse"];

fn is_name(text: &str) -> bool {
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
            Kind::Branch(parts) => self.in_choice(at, parts),
            Kind::Call(callee, arguments) => in_call(at, callee, arguments),
            Kind::Object(fields) => {
                // A schema of the environment: `PORT: z.number().default(80)`.
                for (name, span, value) in
                    fields.iter().filter_map(|one| one.name().map(|(name, span)| (name, span, &one.value)))
                {
                    let default = value.given_to("default").filter(|_| is_name(name));
                    default.into_iter().for_each(|default| self.add(Holder::Variable, name, span, &at.with(default)));
                }
                let name = at.code.first_field(&["envvar", "env"]).and_then(Code::as_text).filter(|name| is_name(name));
                let default = at.code.first_field(&["default", "default_value", "default_value_t"]);
                name.zip(default).map(|(name, default)| (name, at.with(default)))
            }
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
            "??" | "||" | "or" | "?:" if read(last).is_none() => {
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
            _ if let [condition, given] = earlier => {
                read(condition).filter(|name| read(given) == Some(name)).map(|name| (name, at.with(last)))
            }
            _ => None,
        }
    }

    /// Go's `port := os.Getenv("PORT")`, and then `if port == "" { port = "80" }`.
    fn in_sequence<'c>(&mut self, at: &Scoped<'c>, body: &'c [Code]) {
        for pair in body.windows(2) {
            if let (Kind::Bind(variable), Kind::Branch(check)) = (&pair[0].kind, &pair[1].kind)
                && let Some(name) = variable.value.as_ref().and_then(|value| read_by(&at.with(value), MAX_STEPS))
                && let [condition, Code { kind: Kind::Bind(again), .. }] = &check[..]
                && let Some(default) = again.value.as_ref().filter(|_| again.name == variable.name)
                && condition.span.slice(self.text).trim_end_matches('"').trim_end().ends_with("==")
            {
                self.add(Holder::Variable, name, pair[0].span, &at.with(default));
            }
        }
    }

    /// Go's tags, Rust's attributes, and the fields of pydantic-settings.
    fn in_class<'c>(&mut self, at: &Scoped<'c>, class: &'c Class) {
        let written = at.code.span.slice(self.text);
        let is_settings = class.bases.iter().any(|base| base.last_name().ends_with("Settings"));
        let prefix = written.split_once("env_prefix").map_or(Some(""), |(_, rest)| rest.split(['"', '\'']).nth(1));
        for field in class.members() {
            for argument in field.decorators.iter().flat_map(Code::arguments) {
                self.variables(&at.with(argument));
                let tag = |keys: &[&str]| {
                    let pairs = argument.as_text()?.split('"').collect::<Vec<_>>();
                    pairs.windows(2).step_by(2).find(|pair| keys.contains(&pair[0].trim())).map(|pair| pair[1])
                };
                if let Some((name, value)) =
                    tag(&["env:", "envconfig:"]).zip(tag(&["envDefault:", "default:", "env-default:"]))
                {
                    let (name, value) =
                        (name.split(',').next().unwrap_or(name), Held::Known(value.to_owned(), argument.span));
                    self.found.push(Setting {
                        holder: Holder::Variable,
                        name: name.to_owned(),
                        span: field.span,
                        value,
                    });
                }
            }
            let Some(default) =
                field.default_value().map(|value| at.with(value)).filter(|_| is_settings && field.annotation.is_some())
            else {
                continue;
            };
            let alias =
                field.value.as_ref().and_then(|value| value.first_keyword(&["validation_alias", "alias", "env"]));
            let name = alias.map_or(prefix.map(|prefix| format!("{prefix}{}", field.name)), |alias| {
                alias.as_text().map(str::to_owned)
            });
            name.into_iter()
                .for_each(|name| self.add(Holder::Variable, &name.to_ascii_uppercase(), field.span, &default));
        }
    }
}

/// `getenv("A", 1)`, a helper of that form, `cmp.Or(a, 1)` and `a.unwrap_or(1)`.
fn in_call<'c>(at: &Scoped<'c>, callee: &'c Code, arguments: &'c [Code]) -> Option<(&'c str, Scoped<'c>)> {
    let receiver = if let Kind::Member(receiver, _) = &callee.kind { Some(&**receiver) } else { None };
    let (method, read) = (callee.last_name().to_ascii_lowercase(), |code| read_by(&at.with(code), MAX_STEPS));
    let is_getter = is_environment(callee) || receiver.is_some_and(is_environment);
    let is_setter =
        (method.contains("set") && !method.contains("default")) || method.starts_with("put") || method.contains("bind");
    let (name, default) = match arguments {
        [default] if FALLING_BACK.contains(&callee.last_name()) => (read(receiver?)?, default),
        [.., first, default] if callee.last_name() == "Or" => (read(first)?, default),
        [_, _, ..] if is_getter && !is_setter => {
            let named = at.code.first_keyword(&["default", "defaultValue", "fallback"]);
            (named_by(at)?, named.or(arguments.get(1).filter(|_| arguments.len() == 2))?)
        }
        _ => return None,
    };
    Some((name, at.with(default)))
}
