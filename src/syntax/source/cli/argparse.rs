//! Python's argparse.

use super::reader::{Reader, Site};
use super::{Edit, Handle, Takes, Trait};
use crate::syntax::source::code::{Code, Kind};

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>) -> Option<Handle> {
    // The method is kept in a variable, and called from there.
    if !site.is_call() && matches!(site.name, "add_argument" | "add_parser") {
        [Trait::AnyFlag, Trait::AnyOperand, Trait::AnySubcommand]
            .into_iter()
            .for_each(|one| reader.mark(&site.receiver, one));
    }
    let (call, parser) = (site.is_call().then_some(site.code)?, &site.receiver);
    match site.name {
        name if name.ends_with("ArgumentParser") => {
            let made = parser_of(reader, call);
            // A subclass may bring arguments of its own.
            if name != "ArgumentParser" {
                reader.mark(&made, Trait::AnyFlag);
            }
            let prog = call.keyword("prog").or(call.positional()).and_then(|prog| reader.words(prog));
            reader.name(&made, prog.or(Some(Vec::new())));
            return Some(made);
        }
        "add_parser" => {
            let made = parser_of(reader, call);
            let names = call.positional().or(call.keyword("name")).and_then(|name| reader.words(name));
            reader.name(&made, names);
            reader.name(&made, call.keyword("aliases").map_or(Some(Vec::new()), |aliases| reader.words(aliases)));
            reader.edit(parser, Edit::Subcommand(made.clone()));
            return Some(made);
        }
        "add_subparsers" | "add_argument_group" | "add_mutually_exclusive_group" => {}
        "add_argument" => argument(reader, site),
        "parse_known_args" | "parse_known_intermixed_args" => {
            [Trait::AnyFlag, Trait::AnyOperand].into_iter().for_each(|one| reader.mark(parser, one));
        }
        _ => return None,
    }
    Some(parser.clone())
}

fn parser_of<'c>(reader: &mut Reader<'_, 'c>, call: &'c Code) -> Handle {
    let made = reader.command(call.span, &[Trait::CountsOperands]);
    if !call.keyword("allow_abbrev").is_some_and(|given| matches!(given.kind, Kind::Bool(false))) {
        reader.mark(&made, Trait::Abbreviates);
    }
    if let Some(parents) = call.keyword("parents") {
        let parents = reader.handle(parents);
        reader.edit(&made, Edit::Inherit(parents));
    }
    // `**settings` may have parents or aliases.
    if call
        .arguments()
        .last()
        .is_some_and(|last| last.is_object() && reader.fields(last).iter().any(|(key, _)| key.is_none()))
    {
        [Trait::AnyFlag, Trait::AnyOperand, Trait::AnyName].into_iter().for_each(|one| reader.mark(&made, one));
    }
    made
}

fn argument<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>) {
    let (call, parser) = (site.code, &site.receiver);
    let names: Option<Vec<_>> = site.positional().iter().map(|name| reader.word(name)).collect();
    let (action, count) = (call.keyword("action"), call.keyword("nargs"));
    let is_spread = call
        .arguments()
        .last()
        .is_some_and(|last| last.is_object() && reader.fields(last).iter().any(|(key, _)| key.is_none()));
    let takes = match action.map(|action| action.as_text().unwrap_or(action.last_name())) {
        _ if count.is_some() || is_spread => Takes::Unknown,
        None | Some("store" | "append") => Takes::One,
        Some(
            "store_true"
            | "store_false"
            | "store_const"
            | "append_const"
            | "count"
            | "version"
            | "BooleanOptionalAction",
        ) => Takes::Nothing,
        Some(_) => Takes::Unknown,
    };
    if count.is_some_and(|count| matches!(count.last_name(), "REMAINDER" | "PARSER") || count.as_text() == Some("..."))
    {
        reader.mark(parser, Trait::AnyFlag);
    }
    match names {
        Some(names) if names.first().is_some_and(|name| !name.text.starts_with('-')) => {
            let choices = call.keyword("choices").filter(|list| matches!(reader.resolved(list).kind, Kind::Array(_)));
            let choices = choices.filter(|_| call.keyword("type").is_none()).and_then(|list| reader.words(list));
            let is_single = count.is_none_or(|count| count.as_text() == Some("?")) && !is_spread;
            reader.edit(
                parser,
                Edit::Operand(choices.unwrap_or_default(), if is_single { Takes::One } else { Takes::Unknown }),
            );
        }
        Some(names) => reader.flag_with_default(parser, Some(names), takes, call.keyword("default")),
        None => [Trait::AnyFlag, Trait::AnyOperand].into_iter().for_each(|one| reader.mark(parser, one)),
    }
}
