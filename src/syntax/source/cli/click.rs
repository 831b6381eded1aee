//! Click, and Typer, which takes from a signature what Click takes from decorators.

use super::reader::{Reader, Site};
use super::{Edit, Handle, Slot, Takes, Trait, Word};
use crate::syntax::source::code::{Code, Function, Kind, Variable};
use crate::text::Span;

/// Decorators that add no flag but `--help` and `--version`.
const PLAIN: &[&str] = &["pass_context", "pass_obj", "version_option", "help_option", "staticmethod"];
/// Types that are no alias for an option with a name of its own.
const PLAIN_TYPES: &[&str] =
    &["str", "int", "float", "bool", "Path", "datetime", "list", "List", "Optional", "Literal", "Union", "tuple"];

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>) -> Option<Handle> {
    if let Kind::Function(function) = &site.code.kind {
        return decorated(reader, site, function);
    }
    let (call, group) = (site.is_call().then_some(site.code)?, &site.receiver);
    match (site.name, call.positional()) {
        ("Typer", _) => {
            let made = reader.command(call.span, &[Trait::SkipsOnlySubcommand]);
            let name = call.keyword("name").and_then(|name| reader.words(name));
            reader.name(&made, name.or(Some(Vec::new())));
            settings(reader, &made, call);
            Some(made)
        }
        ("add_typer" | "add_command", Some(added)) => {
            let added = reader.handle(added);
            let name = call.keyword("name").or(site.positional().get(1));
            if let Some(name) = name {
                reader.name(&added, reader.words(name));
            } else if site.name == "add_typer" {
                // Without a name, its commands become the group's own.
                reader.edit(group, Edit::Inherit(added.clone()));
            }
            reader.edit(group, Edit::Subcommand(added));
            Some(Handle::Unknown)
        }
        // `typer.run(main)`, and a decorator that is applied by hand.
        ("run" | "command" | "callback", Some(function))
            if site.receiver_name == "typer"
                || matches!(call.kind, Kind::Call(ref callee, _) if matches!(callee.kind, Kind::Call(..))) =>
        {
            let made = reader.command(call.span, &[Trait::CountsOperands]);
            match &reader.resolved(function).kind {
                Kind::Function(own) => own.parameters.iter().for_each(|one| parameter(reader, &made, one)),
                _ => [Trait::AnyFlag, Trait::AnyOperand].into_iter().for_each(|one| reader.mark(&made, one)),
            }
            Some(made)
        }
        // What follows cannot be told here.
        ("command" | "group" | "callback", _)
            if !matches!(site.receiver_name, "" | "click") && may_have_groups(reader, site) =>
        {
            reader.mark(group, if site.name == "callback" { Trait::AnyFlag } else { Trait::AnySubcommand });
            None
        }
        _ => None,
    }
}

/// A match of a pattern has a `group` too.
fn may_have_groups(reader: &Reader, site: &Site) -> bool {
    site.name == "command" || ["import click", "from click", "typer"].iter().any(|mark| reader.has(mark))
}

fn decorated<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>, function: &'c Function) -> Option<Handle> {
    let is_maker = |one: &&Code| matches!(one.last_name(), "command" | "group" | "callback");
    let first = function.decorators.iter().find(is_maker)?;
    let span = function.name.as_ref()?.1;
    let made = reader.command(span, &[Trait::CountsOperands]);
    for maker in function.decorators.iter().filter(is_maker) {
        let callee = if let Kind::Call(callee, _) = &maker.kind { &**callee } else { maker };
        if let Kind::Member(owner, _) = &callee.kind
            && !owner.last_name().ends_with("click")
        {
            let group = reader.handle(owner);
            let is_callback = maker.last_name() == "callback";
            reader.edit(&group, if is_callback { Edit::Inherit(made.clone()) } else { Edit::Subcommand(made.clone()) });
        }
        let given = maker.keyword("name").or(maker.positional()).map(|name| reader.words(name));
        reader.name(&made, given.unwrap_or_else(|| Some(default_names(site.name, span))));
        reader.name(&made, maker.keyword("aliases").map_or(Some(Vec::new()), |aliases| reader.words(aliases)));
        settings(reader, &made, maker);
    }
    let mut is_click =
        first.span.slice(reader.text).starts_with("click") || !reader.has("typer") && reader.has("click");
    for decorator in function.decorators.iter().filter(|one| !is_maker(one) && !PLAIN.contains(&one.last_name())) {
        match decorator.last_name() {
            "option" => option(reader, &made, decorator),
            "argument" => {
                let takes = if decorator.keyword("nargs").is_some() { Takes::Unknown } else { Takes::One };
                reader.edit(&made, Edit::Operand(Vec::new(), takes));
            }
            _ => [Trait::AnyFlag, Trait::AnyOperand].into_iter().for_each(|one| reader.mark(&made, one)),
        }
        is_click |= matches!(decorator.last_name(), "option" | "argument");
    }
    function.parameters.iter().filter(|_| !is_click).for_each(|one| parameter(reader, &made, one));
    reader.flow(Slot::Variable(site.name.to_owned()), made.clone());
    Some(made)
}

/// Since Click 8.2, a function's name loses an ending such as `_cmd`.
fn default_names(function: &str, span: Span) -> Vec<Word> {
    let whole = function.to_ascii_lowercase().replace('_', "-");
    let short =
        ["-command", "-cmd", "-group", "-grp"].iter().find_map(|end| whole.strip_suffix(end)).map(str::to_owned);
    short.into_iter().chain([whole]).map(|text| Word { text, span }).collect()
}

fn settings(reader: &mut Reader, command: &Handle, call: &Code) {
    let passes_on = call.keyword("context_settings").is_some_and(|given| {
        let written = given.span.slice(reader.text);
        let written = if written.contains(['{', '(']) { written } else { reader.text };
        let renames_help = written
            .split_once("help_option_names")
            .and_then(|(_, rest)| rest.split([']', ')']).next())
            .is_some_and(|names| names.matches("--").count() > names.matches("--help").count());
        renames_help
            || ["ignore_unknown_options", "allow_extra_args", "token_normalize_func"]
                .iter()
                .any(|key| written.contains(key))
    });
    if passes_on || call.first_keyword(&["params", "callback"]).is_some() {
        [Trait::AnyFlag, Trait::AnyOperand].into_iter().for_each(|one| reader.mark(command, one));
    }
    // A class of its own may find its commands anywhere, or have a default one.
    if call.first_keyword(&["cls", "commands", "chain"]).is_some() {
        [Trait::AnySubcommand, Trait::AnyOperand, Trait::AnyFlag].into_iter().for_each(|one| reader.mark(command, one));
    }
}

/// The flags among some strings. `--on/--off` is two.
fn spellings<'c>(reader: &Reader<'_, 'c>, strings: &'c [Code]) -> Option<Vec<Word>> {
    let words: Vec<Word> =
        strings.iter().filter(|one| !one.is_object()).map(|one| reader.word(one)).collect::<Option<_>>()?;
    Some(words.iter().flat_map(|word| word.split(&['/', ' '])).filter(|word| word.text.starts_with('-')).collect())
}

fn option<'c>(reader: &mut Reader<'_, 'c>, command: &Handle, call: &'c Code) {
    let is_switch = call.first_keyword(&["is_flag", "count", "flag_value"]).is_some()
        || call.positional().and_then(Code::as_text).is_some_and(|first| first.contains('/'));
    let is_odd = call.first_keyword(&["nargs", "cls"]).is_some()
        || (call.keyword("is_flag").is_some() && call.keyword("flag_value").is_some());
    let is_tuple =
        call.keyword("type").is_some_and(|kind| matches!(kind.kind, Kind::Array(_)) || kind.last_name() == "Tuple");
    let takes = if is_odd || is_tuple {
        Takes::Unknown
    } else if is_switch {
        Takes::Nothing
    } else {
        Takes::One
    };
    reader.flag_with_default(command, spellings(reader, call.arguments()), takes, call.keyword("default"));
}

/// One without a default is an operand, unless it is marked as an option.
fn parameter<'c>(reader: &mut Reader<'_, 'c>, command: &Handle, parameter: &'c Variable) {
    let annotation = parameter.annotation.as_ref().map(|annotation| reader.resolved(annotation));
    let notes = match annotation.map(|annotation| &annotation.kind) {
        Some(Kind::Index(_, notes)) if annotation.is_some_and(|one| one.last_name() == "Annotated") => &notes[..],
        _ => &[],
    };
    let is_marker = |code: &&Code| matches!(code.last_name(), "Option" | "Argument");
    let in_notes = notes.iter().skip(1).map(|note| reader.resolved(note)).find(is_marker);
    let marker = in_notes.or(parameter.value.as_ref().map(|value| reader.resolved(value)).filter(is_marker));
    let kind = annotation.map_or("", |one| notes.first().unwrap_or(one).span.slice(reader.text));
    if kind.ends_with("Context") {
        return;
    }
    // An alias, or a value, from another file may be an option of any name.
    let is_foreign = |code: &Code| {
        matches!(code.kind, Kind::Name(_) | Kind::Member(..) | Kind::Call(..))
            && !PLAIN_TYPES.contains(&code.last_name())
    };
    let may_hide = annotation
        .into_iter()
        .chain(notes.iter().skip(1))
        .chain(parameter.value.as_ref().map(|value| reader.resolved(value)))
        .any(is_foreign);
    if marker.is_none() && may_hide {
        [Trait::AnyFlag, Trait::AnyOperand].into_iter().for_each(|one| reader.mark(command, one));
    }
    let is_many = kind.to_ascii_lowercase().contains("tuple");
    if marker.map_or(parameter.value.is_none(), |marker| marker.last_name() == "Argument") {
        let takes = if is_many || kind.to_ascii_lowercase().contains("list") { Takes::Unknown } else { Takes::One };
        return reader.edit(command, Edit::Operand(Vec::new(), takes));
    }
    // Outside `Annotated`, the default comes first.
    let given = marker.map_or(&[][..], |marker| {
        &marker.arguments()[usize::from(in_notes.is_none() && marker.positional().is_some())..]
    });
    let own =
        Word { text: format!("--{}", parameter.name.to_ascii_lowercase().replace('_', "-")), span: parameter.span };
    let names = spellings(reader, given).map(|names| if names.is_empty() { vec![own] } else { names });
    let is_counted = marker.is_some_and(|marker| marker.keyword("count").is_some());
    let takes = if kind.contains("bool") || is_counted {
        Takes::Nothing
    } else if is_many || kind.is_empty() {
        Takes::Unknown
    } else {
        Takes::One
    };
    let default = match marker.filter(|_| in_notes.is_none()) {
        Some(marker) => marker.positional().or(marker.keyword("default")),
        None => parameter.value.as_ref(),
    };
    reader.flag_with_default(command, names, takes, default);
}
