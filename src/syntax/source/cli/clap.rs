//! Clap: what it derives from a struct or an enum, and its builder.

use super::reader::{Reader, Site};
use super::{Edit, Handle, Slot, Takes, Trait, Word};
use crate::syntax::source::code::{Class, Code, Kind, Variable};
use crate::text::Span;

const ALIASES: &[&str] = &["alias", "aliases", "visible_alias", "visible_aliases"];
/// With one of these, a command takes what it does not declare, or spells it in another way.
const OPENING: &[(&str, Trait)] = &[
    ("trailing_var_arg", Trait::AnyFlag),
    ("allow_hyphen_values", Trait::AnyFlag),
    ("ignore_errors", Trait::AnyFlag),
    ("infer_long_args", Trait::Abbreviates),
    ("infer_subcommands", Trait::AnySubcommand),
    ("external_subcommand", Trait::AnySubcommand),
    ("allow_external_subcommands", Trait::AnySubcommand),
    ("long_flag", Trait::AnyFlag),
];

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>) -> Option<Handle> {
    match &site.code.kind {
        Kind::Class(class) | Kind::Type(class) => derived(reader, site.code, class),
        Kind::Call(..) if reader.has("clap") => built(reader, site),
        _ => None,
    }
}

/// What the attributes of an item say, as `#[arg(long, alias = "a")]` does.
struct Settings<'c>(Vec<&'c Code>);

impl<'c> Settings<'c> {
    fn of(decorators: &'c [Code]) -> Self {
        Self(
            decorators
                .iter()
                .filter(|one| matches!(one.last_name(), "arg" | "command" | "clap" | "structopt"))
                .collect(),
        )
    }

    fn values(&self, keys: &[&str]) -> Vec<&'c Code> {
        let all = self.0.iter().flat_map(|attribute| attribute.arguments());
        let values = all.flat_map(|one| match &one.kind {
            Kind::Object(fields) => fields
                .iter()
                .filter(|field| field.name().is_some_and(|(key, _)| keys.contains(&key)))
                .map(|field| &field.value)
                .collect(),
            Kind::Call(_, arguments) if keys.contains(&one.last_name()) => arguments.iter().collect(),
            _ => Vec::new(),
        });
        values.collect()
    }

    fn has(&self, key: &str) -> bool {
        !self.values(&[key]).is_empty()
            || self.0.iter().flat_map(|attribute| attribute.arguments()).any(|one| one.last_name() == key)
    }

    fn words(&self, reader: &Reader<'_, 'c>, keys: &[&str]) -> Option<Vec<Word>> {
        Some(self.values(keys).into_iter().map(|value| reader.words(value)).collect::<Option<Vec<_>>>()?.concat())
    }

    fn open(&self, reader: &mut Reader, command: &Handle) {
        OPENING.iter().filter(|(key, _)| self.has(key)).for_each(|(_, with)| reader.mark(command, *with));
        if self.values(&["rename_all"]).iter().any(|case| !case.as_text().is_some_and(|case| case.starts_with("kebab")))
        {
            [Trait::AnyFlag, Trait::AnySubcommand].into_iter().for_each(|with| reader.mark(command, with));
        }
    }
}

fn derived<'c>(reader: &mut Reader<'_, 'c>, code: &'c Code, class: &'c Class) -> Option<Handle> {
    let mut derives = class.decorators.iter().filter(|one| one.last_name() == "derive").flat_map(Code::arguments);
    derives.find(|one| matches!(one.last_name(), "Parser" | "Args" | "Subcommand" | "StructOpt"))?;
    let (made, settings) = (reader.command(code.head(), &[Trait::CountsOperands]), Settings::of(&class.decorators));
    reader.flow(Slot::Variable(class.name.clone()), made.clone());
    reader.name(&made, settings.words(reader, &["name", "bin_name"]).or(Some(Vec::new())));
    reader.name(&made, settings.words(reader, ALIASES));
    settings.open(reader, &made);
    let read = if matches!(code.kind, Kind::Type(_)) { variant } else { field };
    class.members().for_each(|member| read(reader, &made, member));
    Some(made)
}

/// The type inside `Option` or `Box`, as the command that it derives.
fn of_type(kind: Option<&Code>) -> Handle {
    match kind.map(|kind| (kind, &kind.kind)) {
        Some((_, Kind::Index(_, inner))) => of_type(inner.first()),
        Some((kind, Kind::Member(module, _))) => {
            Handle::Slot(Slot::Variable(kind.last_name().to_owned()), Some(module.last_name().to_owned()))
        }
        Some((kind, _)) => Handle::Slot(Slot::Variable(kind.last_name().to_owned()), None),
        None => Handle::Unknown,
    }
}

fn variant<'c>(reader: &mut Reader<'_, 'c>, parent: &Handle, variant: &'c Variable) {
    let settings = Settings::of(&variant.decorators);
    if settings.has("external_subcommand") {
        return reader.mark(parent, Trait::AnySubcommand);
    } else if settings.has("flatten") {
        return reader.edit(parent, Edit::Inherit(of_type(variant.annotation.as_ref())));
    }
    let made = reader.command(variant.span, &[Trait::CountsOperands]);
    let own = vec![Word::kebab(&variant.name, variant.span)];
    reader.name(&made, settings.words(reader, &["name"]).map(|given| if given.is_empty() { own } else { given }));
    reader.name(&made, settings.words(reader, ALIASES));
    settings.open(reader, &made);
    if variant.annotation.is_some() {
        reader.edit(&made, Edit::Inherit(of_type(variant.annotation.as_ref())));
    }
    if let Some(Kind::Class(own)) = variant.value.as_ref().map(|value| &value.kind) {
        own.members().for_each(|member| field(reader, &made, member));
    }
    reader.edit(parent, Edit::Subcommand(made));
}

fn field<'c>(reader: &mut Reader<'_, 'c>, command: &Handle, field: &'c Variable) {
    let settings = Settings::of(&field.decorators);
    let kind = field.annotation.as_ref().map_or("", |kind| kind.span.slice(reader.text));
    settings.open(reader, command);
    if settings.has("flatten") || settings.has("subcommand") {
        return reader.edit(command, Edit::Inherit(of_type(field.annotation.as_ref())));
    } else if settings.has("skip") {
        return;
    }
    let is_varied =
        settings.has("num_args") || settings.has("action") || kind.contains("Option<Option") || kind.contains("Vec<");
    let takes = if is_varied {
        Takes::Unknown
    } else if kind == "bool" {
        Takes::Nothing
    } else {
        Takes::One
    };
    if !settings.has("long") && !settings.has("short") {
        // `cfg_attr` may make a flag of it.
        if field.decorators.iter().any(|one| one.last_name() == "cfg_attr") {
            reader.mark(command, Trait::AnyFlag);
        }
        return reader.edit(command, Edit::Operand(Vec::new(), takes));
    }
    let has_own = settings.has("long") && settings.values(&["long"]).is_empty();
    let own = has_own.then(|| Word { text: field.name.trim_matches('_').replace('_', "-"), span: field.span });
    let given = settings.words(reader, &[ALIASES, if has_own { &["id", "name"] } else { &["long"] }].concat());
    // A short one is a character, and is not read. The word after it may then be its value.
    let names = given.map(|given| own.iter().chain(&given).map(Word::dashed).collect());
    reader.flag_with_default(command, names, takes, settings.values(&["default_value", "default_value_t"]).pop());
}

fn built<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>) -> Option<Handle> {
    let (command, first) = (&site.receiver, site.code.arguments().first());
    match (site.receiver_name, site.name) {
        ("Command" | "App", "new") | ("SubCommand", "with_name") | ("" | "clap", "command") => {
            // The builder's operands are not counted.
            let made = reader.command(site.code.span, &[]);
            reader.name(&made, first.map_or(Some(Vec::new()), |name| reader.words(name)));
            return Some(made);
        }
        (_, "arg" | "args") => match &first?.kind {
            Kind::Array(all) => all.iter().for_each(|one| argument(reader, command, one)),
            _ => argument(reader, command, first?),
        },
        (_, "subcommand" | "subcommands") => {
            let added = reader.handle(first?);
            reader.edit(command, Edit::Subcommand(added));
        }
        (_, name) if ALIASES.contains(&name) => reader.name(command, reader.words(first?)),
        (_, name) if let Some((_, with)) = OPENING.iter().find(|(key, _)| *key == name) => reader.mark(command, *with),
        _ if matches!(command, Handle::Command(_)) => {}
        _ => return None,
    }
    Some(command.clone())
}

/// `Arg::new("a").long("a")`, or `arg!(--a)`.
fn argument<'c>(reader: &mut Reader<'_, 'c>, command: &Handle, mut code: &'c Code) {
    let (mut names, default) = (Some(Vec::new()), code.given_to("default_value"));
    while let Kind::Call(callee, arguments) = &code.kind
        && let Kind::Member(inner, method) = &callee.kind
        && inner.last_name() != "Arg"
    {
        if method == "long" || ALIASES.contains(&&**method) {
            names = names
                .zip(arguments.first().and_then(|name| reader.words(name)))
                .map(|(known, more)| [known, more].concat());
        }
        OPENING.iter().filter(|(key, _)| key == method).for_each(|(_, with)| reader.mark(command, *with));
        code = inner;
    }
    let written = code.span.slice(reader.text);
    let usage = written.strip_prefix("arg!").map(|usage| usage.split('"').next().unwrap_or(usage));
    let in_macro = usage.and_then(|usage| usage.split_once("--")?.1.split([' ', ')', '=']).next());
    let names = names.filter(|_| (usage.is_some() && in_macro != Some("")) || written.contains("Arg::")).map(|names| {
        let in_macro = in_macro.map(|name| Word { text: name.to_owned(), span: Span::of(name, reader.text) });
        names.iter().chain(&in_macro).map(Word::dashed).collect::<Vec<_>>()
    });
    // Without a long name it may be an operand.
    if names.as_ref().is_none_or(Vec::is_empty) {
        reader.mark(command, Trait::AnyOperand);
    }
    reader.flag_with_default(command, names, Takes::Unknown, default);
}
