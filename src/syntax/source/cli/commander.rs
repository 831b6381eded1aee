//! Commander.

use super::reader::{Reader, Site};
use super::{Edit, Handle, Slot, Takes, Trait, Word};
use crate::syntax::source::code::{Code, Kind};

/// Methods that give their command back, and change nothing that is checked.
const PLAIN: &[&str] = &[
    "description", "summary", "usage", "addHelpText", "hook", "showHelpAfterError", "showSuggestionAfterError",
    "exitOverride", "configureOutput", "configureHelp", "enablePositionalOptions", "storeOptionsAsProperties",
    "allowExcessArguments", "helpGroup", "optionsGroup", "commandsGroup", "helpCommand", "addHelpCommand",
];
const PROGRAM: Slot = Slot::Shared("commander");

pub fn read<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>) -> Option<Handle> {
    if let Kind::Import(module, member) = &site.code.kind {
        let is_program = module.contains("commander") && matches!(member.as_deref(), Some("program" | "default"));
        return is_program.then(|| program(reader, site.code, None));
    }
    let (arguments, command) = (site.is_call().then(|| site.code.arguments())?, &site.receiver);
    let first = arguments.first().and_then(|first| reader.word(first));
    match site.name {
        "require" if first.as_ref().is_some_and(|module| module.text == "commander") => {
            return Some(program(reader, site.code, Some("program")));
        }
        "Command" | "createCommand" if reader.has("commander") => {
            let made = reader.command(site.code.span, &[]);
            reader.name(&made, arguments.first().map_or(Some(Vec::new()), |name| reader.words(name)));
            return Some(made);
        }
        "command" => return Some(subcommand(reader, site, first)),
        "addCommand" => {
            let added = arguments.first().map_or(Handle::Unknown, |added| reader.handle(added));
            if site.code.keyword("isDefault").is_some() {
                reader.mark(&added, Trait::IsDefault);
            }
            reader.edit(command, Edit::Subcommand(added));
        }
        "name" | "alias" | "aliases" if !arguments.is_empty() => reader.name(command, reader.words(&arguments[0])),
        "option" | "requiredOption" | "helpOption" => {
            // A parser of the value may come before the default.
            option(reader, command, arguments.first()?, arguments.get(2..).and_then(<[Code]>::last));
        }
        "version" => arguments.get(1).into_iter().for_each(|flags| option(reader, command, flags, None)),
        "addOption" => {
            let made = arguments.first()?;
            option(reader, command, flags_of_option(reader, made), reader.resolved(made).given_to("default"));
        }
        "argument" | "arguments" | "addArgument" => reader.edit(command, Edit::Operand(Vec::new(), Takes::Unknown)),
        "helpCommand" | "addHelpCommand" if first.is_some() => reader.mark(command, Trait::AnySubcommand),
        "action" => reader.mark(command, Trait::AnyOperand),
        "on" if first.is_some_and(|event| event.text == "command:*") => reader.mark(command, Trait::AnySubcommand),
        "allowUnknownOption" | "passThroughOptions" => reader.mark(command, Trait::AnyFlag),
        name if PLAIN.contains(&name) || name == "on" => {}
        _ => return None,
    }
    Some(command.clone())
}

/// The one that the package exports. `variable` is the name that it is taken out by.
fn program(reader: &mut Reader, code: &Code, variable: Option<&str>) -> Handle {
    let (made, shared) = (reader.command(code.span, &[]), Handle::Slot(PROGRAM, None));
    reader.flow(PROGRAM, made);
    variable.into_iter().for_each(|name| reader.flow(Slot::Variable(name.to_owned()), shared.clone()));
    shared
}

/// With a description, it is a program of its own, and the call gives the parent back.
fn subcommand<'c>(reader: &mut Reader<'_, 'c>, site: &Site<'c>, usage: Option<Word>) -> Handle {
    let is_executable = site.positional().len() > 1;
    let made = reader.command(site.code.span, if is_executable { &[Trait::AnyFlag, Trait::AnyOperand] } else { &[] });
    let words = usage.map(|usage| usage.split(&[' '])).unwrap_or_default();
    reader.name(&made, words.first().filter(|name| name.text != "*").map(|name| vec![name.clone()]));
    if words.len() > 1 {
        reader.edit(&made, Edit::Operand(Vec::new(), Takes::Unknown));
    }
    if site.code.keyword("isDefault").is_some() {
        reader.mark(&made, Trait::IsDefault);
    }
    reader.edit(&site.receiver, Edit::Subcommand(made.clone()));
    if is_executable { site.receiver.clone() } else { made }
}

/// The string in `new Option("…").default(…)`.
fn flags_of_option<'c>(reader: &Reader<'_, 'c>, written: &'c Code) -> &'c Code {
    let option = reader.resolved(written);
    match &option.kind {
        Kind::Call(_, arguments) if matches!(option.last_name(), "Option" | "createOption") => {
            arguments.first().unwrap_or(option)
        }
        Kind::Call(callee, _)
            if let Kind::Member(inner, _) = &callee.kind
                && inner.height < written.height =>
        {
            flags_of_option(reader, inner)
        }
        _ => option,
    }
}

fn option<'c>(reader: &mut Reader<'_, 'c>, command: &Handle, flags: &'c Code, default: Option<&'c Code>) {
    if matches!(flags.kind, Kind::Bool(_)) {
        return;
    }
    let written = reader.word(flags);
    let takes = match written.as_ref().map_or("", |word| &word.text) {
        text if text.contains('[') || text.contains("...") => Takes::Unknown,
        text if text.contains('<') => Takes::One,
        _ => Takes::Nothing,
    };
    let spellings = written
        .map(|word| word.split(&[' ', ',', '|', '=']).into_iter().filter(|one| one.text.starts_with('-')).collect());
    reader.flag_with_default(command, spellings, takes, default);
}
